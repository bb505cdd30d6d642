// Package storage keeps matches, the work that is owed on them, and players' records in one bbolt file.
package storage

import (
	"errors"
	"fmt"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
)

// The errors that callers can tell apart with errors.Is.
var (
	ErrNotFound = errors.New("not found")
	ErrLocked   = errors.New("another process is using it")
	ErrDamaged  = errors.New("it is damaged")
	ErrTooNew   = errors.New("a newer version of the bot wrote it")
)

// Store is an open database. Its methods may be called concurrently.
type Store struct{ db *bolt.DB }

// Close waits for open transactions and releases the file.
func (s *Store) Close() error { return s.db.Close() }

// Tx is a transaction. It is valid only inside the function that received it.
type Tx struct{ bolt *bolt.Tx }

// View runs read on a consistent snapshot.
func (s *Store) View(read func(Tx) error) error {
	return guarded(func() error {
		return s.db.View(func(tx *bolt.Tx) error { return read(Tx{tx}) })
	})
}

// Update runs write, and returns once its changes are on disk; if write fails,
// nothing changes. write must have no side effects, so that it can be run again.
func (s *Store) Update(write func(Tx) error) error {
	return guarded(func() error {
		return s.db.Update(func(tx *bolt.Tx) error { return write(Tx{tx}) })
	})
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
