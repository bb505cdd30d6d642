// Package storage keeps matches, the work that is owed on them, and players' records:
// in one bbolt file, or in a PostgreSQL database that several processes share.
package storage

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// The errors that callers can tell apart with errors.Is.
var (
	ErrNotFound = errors.New("not found")
	ErrLocked   = errors.New("another process is using it")
	ErrDamaged  = errors.New("it is damaged")
	ErrTooNew   = errors.New("a newer version of the bot wrote it")
	ErrFull     = errors.New("the disk is full")
	ErrClaimed  = errors.New("another process has claimed it")
	// ErrHalted fails every transaction once the file has been deleted, replaced, truncated or found damaged. See Watch.
	ErrHalted = errors.New("the bot has stopped using the database")
)

var errReadOnly = errors.New("the database is open only for reading")

// Store is an open database. Its methods may be called concurrently.
type Store struct {
	backend  backend
	mode     access
	upgrade  Upgrade
	caches   *caches
	observer atomic.Pointer[Observer]

	forgetting sync.Mutex
}

// Open opens the database at path, which is a file or a postgres:// URL. It sets up one that is new, and
// upgrades one in an older format, after saving a copy: see Upgraded. One that is locked, too new or
// damaged as a whole is reported and left as it is.
func Open(path string) (*Store, error) { return open(path, readWrite) }

// OpenReadOnly is Open for those who only read. It leaves an older format as it is, makes no
// file, and fails every write. A PostgreSQL database that no bot has used is still set up.
func OpenReadOnly(path string) (*Store, error) { return open(path, readOnly) }

func open(path string, mode access) (*Store, error) {
	store := Store{mode: mode, caches: newCaches()}
	var err error
	switch {
	case IsURL(path):
		store.backend, store.upgrade, err = openPostgres(path, mode)
	case isMistakenURL(path):
		err = errors.New("it looks like a connection string. Write postgres://user:password@host:port/database")
	default:
		store.backend, store.upgrade, err = openFile(path, mode)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s: %w", Redact(path), err)
	}
	return &store, nil
}

// Close waits for open transactions and releases the database.
func (s *Store) Close() error { return s.backend.close() }

// Shared reports whether other processes can use the database at the same time.
func (s *Store) Shared() bool {
	_, shared := s.backend.(*postgres)
	return shared
}

// Claim keeps other processes from claiming a name until release is called or this process
// dies. It does not wait, but fails with ErrClaimed. Goroutines must take turns by other means.
func (s *Store) Claim(name string) (release func(), err error) { return s.backend.claim(name) }

// Observer hears of what this Store's transactions have done. Either function may be nil.
type Observer struct {
	// Scheduled is called for each job once it is on disk.
	Scheduled func(Job)
	// Damaged is called once for each damaged record, when it has been dealt with.
	Damaged func(Damage)
}

// Observe replaces the observer.
func (s *Store) Observe(o Observer) { s.observer.Store(&o) }

// Tx is a transaction. It is valid only inside the function that received it.
type Tx struct {
	records     records
	caches      *caches
	afterCommit *afterCommit
}

// afterCommit is what a transaction leaves to be done after it.
type afterCommit struct {
	scheduled []Job
	suspects  []suspect
}

// View runs read on a consistent snapshot. It may run read again.
func (s *Store) View(read func(Tx) error) error {
	suspects, err := s.attempt(s.backend.view, read)
	// Once more even if it succeeded, since a list leaves out a game whose index entry was damaged.
	if len(suspects) > 0 && s.mend(suspects) {
		return s.transact(s.backend.view, read)
	}
	return err
}

// Update runs write, and returns once its changes are on disk; if write fails,
// nothing changes. write must have no side effects, so that it can be run again.
func (s *Store) Update(write func(Tx) error) error { return s.transact(s.writer(urgent), write) }

// UpdateTogether is Update for what many people do at once, such as moves. In a very
// busy file it waits a moment for others like it, so that they share a commit.
func (s *Store) UpdateTogether(write func(Tx) error) error {
	return s.transact(s.writer(gathered), write)
}

// UpdateSoon is Update for bookkeeping that no player waits for. In a busy file it
// waits a moment for another write, so as to need no commit of its own.
func (s *Store) UpdateSoon(write func(Tx) error) error { return s.transact(s.writer(deferred), write) }

// runner runs a function in one kind of transaction.
type runner func(func(records) error) error

func (s *Store) writer(mode commitMode) runner {
	return func(write func(records) error) error {
		if s.mode == readOnly {
			return errReadOnly
		}
		return s.backend.update(write, mode)
	}
}

// transact mends the damage that f meets. If f failed over that, and no game was lost, it runs again.
func (s *Store) transact(run runner, f func(Tx) error) error {
	const mostMends = 16
	for mends := 1; ; mends++ {
		suspects, err := s.attempt(run, f)
		if len(suspects) == 0 {
			return err
		}
		if whole := s.mend(suspects); !whole || !errors.Is(err, ErrDamaged) || mends == mostMends {
			return err
		}
	}
}

func (s *Store) attempt(run runner, f func(Tx) error) ([]suspect, error) {
	var after afterCommit
	err := run(func(r records) error {
		after = afterCommit{}
		return guarded(func() error { return f(Tx{r, s.caches, &after}) })
	})
	if o := s.observer.Load(); err == nil && o != nil && o.Scheduled != nil {
		for _, job := range after.scheduled {
			o.Scheduled(job)
		}
	}
	return after.suspects, err
}

// crash is a panic in a transaction. Only its stack tells a damaged file from a bug.
type crash struct {
	cause any
	stack []byte
}

func (c crash) Error() string { return fmt.Sprintf("panic in a transaction: %v\n%s", c.cause, c.stack) }

// guarded turns a crash into an error: bbolt trusts its pages, so a damaged or
// truncated file makes it panic or read past the end of its memory map.
func guarded(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = crash{cause, debug.Stack()}
		}
	}()
	return f()
}
