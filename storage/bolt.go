package storage

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	// largestGroup bounds how long a group's first writer waits for the others' functions.
	largestGroup = 512
	// longestDeferral is how long a deferred write waits for an urgent one.
	longestDeferral = 25 * time.Millisecond
)

// boltFile is the bbolt back end. Writers take turns in one open transaction, and the
// one that finds nobody behind it commits. So a lone write waits for nothing, and
// the queue that forms during one commit shares the next.
type boltFile struct {
	db    *bolt.DB
	guard guard
	// found is what the file held when it was opened.
	found survey
	roots atomic.Pointer[roots]

	closed   chan struct{}
	closing  sync.Once
	closeErr error

	rescuing sync.Mutex
	rescued  bool

	queued atomic.Int64

	mu   sync.Mutex
	open *group
	// recent is a ring of the times of the latest urgent commits.
	recent [16]time.Time
	oldest int
}

// group is the writes that share a commit.
type group struct {
	tx      *bolt.Tx
	size    int
	changed bool
	urgent  bool
	// err is every member's, and final once done is closed.
	err  error
	done chan struct{}
}

// judge passes on a function's error, unless the store has halted meanwhile. A crash may be a bug, so it only raises a doubt.
func (f *boltFile) judge(err error) error {
	if _, crashed := errors.AsType[crash](err); crashed {
		f.guard.doubted.Store(true)
		_ = f.guard.check()
	}
	return cmp.Or(f.guard.err(), err)
}

func (f *boltFile) view(read func(records) error) error {
	tx, err := f.begin(false)
	if err != nil {
		return err
	}
	defer end(tx)
	return f.judge(guarded(func() error { return read(&boltRecords{file: f, tx: tx}) }))
}

func (f *boltFile) update(write func(records) error, mode commitMode) error {
	g, err := f.join(write, mode)
	if g == nil {
		return err
	}
	if mode == deferred {
		select {
		case <-g.done:
		case <-time.After(longestDeferral):
			f.flush(g)
		}
	}
	// Even a refusal waits, because it may rest on a neighbor's change.
	<-g.done
	if g.err != nil {
		return g.err
	}
	return err
}

// join runs write in the open group, and takes its changes back if it fails.
func (f *boltFile) join(write func(records) error, mode commitMode) (g *group, err error) {
	f.queued.Add(1)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.queued.Add(-1)
	if f.open == nil {
		tx, err := f.begin(true)
		if err != nil {
			return nil, err
		}
		f.open = &group{tx: tx, done: make(chan struct{})}
	}
	g = f.open
	g.size++
	g.urgent = g.urgent || mode == urgent

	r, succeeded := &boltRecords{file: f, tx: g.tx}, false
	defer func() { // also if write ends its goroutine
		if succeeded {
			g.changed = g.changed || len(r.undo) > 0
		} else {
			g.err = guarded(r.takeBack)
		}
		if g.err != nil || g.size == largestGroup || f.queued.Load() == 0 && (g.urgent || !f.busy()) {
			f.commit()
		}
	}()
	err = f.judge(write(r))
	succeeded = err == nil
	return g, err
}

// busy reports whether an urgent write is likely to come within longestDeferral.
func (f *boltFile) busy() bool {
	return time.Since(f.recent[f.oldest]) < time.Duration(len(f.recent))*longestDeferral
}

func (f *boltFile) flush(g *group) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.open == g {
		f.commit()
	}
}

// commit ends the open group. It needs the lock.
func (f *boltFile) commit() {
	g := f.open
	if g.err == nil && g.changed {
		g.err = explainFull(f.guard.commit(g.tx.Commit))
	}
	end(g.tx)
	if g.err == nil && g.changed {
		f.noteRoots()
	}
	if g.urgent && g.changed {
		f.recent[f.oldest], f.oldest = time.Now(), (f.oldest+1)%len(f.recent)
	}
	f.open = nil
	close(g.done)
}

// claim has nothing to do: bbolt admits one process, so after a crash every name is free at once.
func (*boltFile) claim(string) (func(), error) { return func() {}, nil }

func (f *boltFile) isAt(path string) bool {
	own, ownErr := os.Stat(f.guard.path)
	other, otherErr := os.Stat(path)
	return ownErr == nil && otherErr == nil && os.SameFile(own, other)
}

// close rescues the games first if the file has been lost, and then says so.
func (f *boltFile) close() error {
	f.closing.Do(func() {
		close(f.closed)
		if errors.Is(f.guard.check(), ErrHalted) {
			f.closeErr = f.closeHalted()
			return
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.open != nil {
			f.commit()
		}
		f.closeErr = f.db.Close()
	})
	return f.closeErr
}

// closeHalted does not wait long for bbolt, whose locks a crash may have left held.
func (f *boltFile) closeHalted() error {
	err := f.rescue()
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = f.db.Close() // err says more
	}()
	select {
	case <-done:
	case <-time.After(lockWait):
	}
	return err
}

// explainFull goes by the text, because bbolt does not wrap the error of a file that cannot grow.
func explainFull(err error) error {
	if err == nil || errors.Is(err, ErrFull) {
		return err
	}
	causes := []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	if runtime.GOOS == "windows" {
		const handleDiskFull, diskFull = 39, 112
		causes = []syscall.Errno{handleDiskFull, diskFull}
	}
	for _, cause := range causes {
		if strings.Contains(err.Error(), cause.Error()) {
			return fmt.Errorf("%w (%w)", ErrFull, err)
		}
	}
	return err
}
