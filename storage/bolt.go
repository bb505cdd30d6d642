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

// largestGroup bounds how long a group's first writer waits for the others' functions.
const largestGroup = 512

// boltFile is the bbolt back end. Writers take turns in one open transaction, and the
// one that finds nobody behind it commits. So the queue that forms during
// one commit shares the next. In a busy file a write may also wait for one that is yet to come.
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

	mu      sync.Mutex
	open    *group
	traffic traffic
}

// group is the writes that share a commit.
type group struct {
	tx      *bolt.Tx
	size    int
	changed bool
	// writes counts the members by their mode. waited is set if the group was held back for more gathered ones.
	writes [modes]int
	waited bool
	// timer ends the group, if no member does.
	timer *time.Timer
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
	g.writes[mode]++

	r, succeeded := &boltRecords{file: f, tx: g.tx}, false
	defer func() { // also if write ends its goroutine
		if !succeeded {
			g.err = guarded(r.takeBack)
		} else if len(r.undo) > 0 {
			g.changed = true
			f.traffic.noteWrite(mode)
		}
		if g.err != nil || g.size == largestGroup || f.queued.Load() == 0 && !f.traffic.holdsBack(g) {
			f.commit()
		} else if g.timer == nil {
			g.timer = time.AfterFunc(longestWait, func() { f.flush(g) })
		}
	}()
	err = f.judge(write(r))
	succeeded = err == nil
	return g, err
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
	if g.timer != nil {
		g.timer.Stop()
	}
	f.traffic.noteEnd(g)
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
