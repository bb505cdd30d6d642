package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"

	"gomokubot/storage/internal/pages"
)

// What can happen to a file while it is open, apart from ErrDamaged.
var (
	errDeleted   = errors.New("it was deleted or moved")
	errReplaced  = errors.New("another file was put in its place")
	errTruncated = errors.New("it was truncated, or another file was copied over it")
	// A truncation between two checks shows as a lost head, so errOverwritten names it too.
	errOverwritten = errors.New("it was truncated, another file was copied over it, or it was otherwise overwritten")
)

// guard knows the file as this process left it, and halts the store for good when it
// finds it otherwise. bbolt would go on writing to a file that no restart will find,
// or into a backup that has been copied over it.
type guard struct {
	path     string
	file     *os.File
	pageSize int
	// countsNames is false on a file system that calls every file nameless.
	countsNames bool

	// commits is held through each.
	commits sync.Mutex
	lease   fileLease

	mu   sync.RWMutex
	head pages.Head
	info fs.FileInfo
	// committing means that head and info may be out of date.
	committing bool

	// doubted asks for a walk through the whole file.
	doubted atomic.Bool
	halted  atomic.Pointer[haltError]
	// alarm is closed once halted is set.
	alarm chan struct{}
}

// haltError is ErrHalted. It does not unwrap to ErrDamaged, which tells a caller that one record is lost.
type haltError struct {
	path   string
	cause  error
	remedy string
}

func (h *haltError) Error() string {
	return fmt.Sprintf("%v %s: %v. %s", ErrHalted, h.path, h.cause, h.remedy)
}

func (*haltError) Is(target error) bool { return target == ErrHalted }

// halt returns the first reason that it was ever given.
func (g *guard) halt(cause error) error {
	if g.halted.CompareAndSwap(nil, &haltError{g.path, cause, "The bot is saving what it can"}) {
		close(g.alarm)
	}
	return g.halted.Load()
}

// haltDamaged lets check speak first, since a file that is being overwritten looks damaged too.
func (g *guard) haltDamaged(cause error) error {
	_ = g.check()
	return g.halt(cause)
}

// err is nil until the store has halted.
func (g *guard) err() error {
	if h := g.halted.Load(); h != nil {
		return h
	}
	return nil
}

// check comes before each transaction, and on both sides of a commit.
func (g *guard) check() error {
	if err := g.err(); err != nil {
		return err
	}
	g.mu.RLock()
	defer g.mu.RUnlock()
	info, err := g.file.Stat()
	if err != nil {
		return err
	}
	if !g.committing && !info.ModTime().Equal(g.info.ModTime()) {
		g.doubted.Store(true)
	}
	if err := g.checkPlace(info); err != nil {
		return err
	}
	if info.Size() < g.info.Size() {
		return g.halt(errTruncated)
	}
	return g.checkHead()
}

func (g *guard) checkPlace(own fs.FileInfo) error {
	named, err := os.Stat(g.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return g.halt(errDeleted)
	case err != nil:
		return err
	case !os.SameFile(own, named):
		return g.halt(errReplaced)
	case g.countsNames && isNameless(own): // a bind mount still leads to it, but only until a restart
		return g.halt(errDeleted)
	}
	return nil
}

// checkHead needs the lock, for reading.
func (g *guard) checkHead() error {
	head, err := pages.Current(g.file, g.pageSize)
	if _, flawed := errors.AsType[pages.Flaw](err); flawed {
		return g.halt(errOverwritten)
	}
	if err != nil || head == g.head {
		return err
	}
	// The commit may have written its head, or in a restored copy be halfway through replacing the latest.
	if g.committing && (head.Commit == g.head.Commit+1 || head.Commit == g.head.Commit-1) {
		return nil
	}
	return g.halt(errOverwritten)
}

// commit runs a write only on the file as it was left, and fails unless a restart would find the result.
func (g *guard) commit(write func() error) error {
	g.commits.Lock()
	defer g.commits.Unlock()
	defer g.lease.take(g.file)()
	if err := g.check(); err != nil {
		return err
	}
	g.mu.Lock()
	g.committing = true
	g.mu.Unlock()

	writeErr := guarded(write)
	if _, crashed := errors.AsType[crash](writeErr); crashed {
		return g.haltDamaged(blameFile(writeErr))
	}

	return cmp.Or(g.checkCommitted(writeErr == nil), writeErr)
}

// checkCommitted takes in a commit's changes, and catches those that another process has made meanwhile.
func (g *guard) checkCommitted(succeeded bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.committing = false
	before, size := g.head, g.info.Size()
	if err := g.remember(); err != nil {
		return g.halt(err)
	}
	// A write that failed may have stored its head all the same.
	expected := !succeeded && g.head == before || pages.Follows(g.file, before)
	if !expected || g.info.Size() < size {
		g.head = pages.Head{} // nothing in the file can be trusted to be ours
		return g.halt(errOverwritten)
	}
	_ = g.checkPlace(g.info) // only a halt undoes the commit
	return g.err()
}

// remember takes the file as it is now for this process's own work. It needs the lock.
func (g *guard) remember() error {
	head, err := pages.Current(g.file, g.pageSize)
	if err != nil {
		return blamePages(err)
	}
	info, err := g.file.Stat()
	if err != nil {
		return err
	}
	g.head, g.info = head, info
	return nil
}

// takeDoubt reports whether the file has been doubted since the last call.
func (g *guard) takeDoubt() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.doubted.Swap(false) {
		return false
	}
	if info, err := g.file.Stat(); err == nil && info.Size() >= g.info.Size() {
		g.info = info // so that the same change raises no doubt again
	}
	return true
}

// ownHead waits for a commit that is running. It returns the head of the last, and whether the file still has it.
func (g *guard) ownHead() (head pages.Head, intact bool) {
	g.commits.Lock()
	defer g.commits.Unlock()
	stored, err := pages.Current(g.file, g.pageSize)
	return g.head, err == nil && stored == g.head
}
