package storage

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
)

// ErrNotEmpty refuses to copy into a database that has been used.
var ErrNotEmpty = errors.New("the database is not empty")

// copyBatch is how many records a copy holds in memory.
const copyBatch = 10_000

// Backup writes a snapshot as a bbolt file, whatever the back end, while writers go on.
// It holds the current records and nothing else. A file at path is replaced only once the new one is whole and on disk.
func (s *Store) Backup(path string) error {
	if file, ok := s.backend.(*boltFile); ok && file.isAt(path) {
		return fmt.Errorf("cannot back up to %s: it is the database itself", path)
	}
	err := publish(path, s.backend.backup, os.Rename)
	if errors.Is(err, ErrHalted) { // The path is not at fault, and may be a temporary one that the host never gave.
		return fmt.Errorf("cannot back up: %w", err)
	}
	if err != nil {
		return fmt.Errorf("cannot back up to %s: %w", path, explainFull(err))
	}
	return nil
}

// CopyTo copies every record and the sequence of IDs into an empty database, in one
// transaction, and then reads the copy back to compare it. Nothing may use the target meanwhile.
// The copy is in the current format, whatever the original's.
func (s *Store) CopyTo(target *Store) error {
	return s.backend.view(func(from records) error {
		err := target.writer(urgent)(func(to records) error {
			if err := checkEmpty(to); err != nil {
				return err
			}
			if err := copyRecords(from, func(write func(records) error) error { return write(to) }); err != nil {
				return err
			}
			return upgradeRecords(to)
		})
		if err != nil {
			return err
		}
		return target.backend.view(func(to records) error { return compare(from, to) })
	})
}

// CheckEmpty fails with ErrNotEmpty if a bot has stored anything in the database.
func (s *Store) CheckEmpty() error { return s.backend.view(checkEmpty) }

func checkEmpty(r records) error {
	return scanAll(r, func(b bucket, key, _ []byte) error {
		if isFormat(b, key) {
			return nil
		}
		return ErrNotEmpty
	})
}

// copyRecords copies bytes as they are, so that a damaged record is neither lost nor made to look sound.
func copyRecords(from records, update runner) error {
	type filed struct {
		bucket bucket
		entry
	}
	var batch []filed
	write := func(to records) error {
		for _, f := range batch {
			if err := to.set(f.bucket, f.key, f.record); err != nil {
				return err
			}
		}
		batch = batch[:0]
		return nil
	}
	err := scanAll(from, func(b bucket, key, record []byte) error {
		batch = append(batch, filed{b, entry{key, record}})
		if len(batch) < copyBatch {
			return nil
		}
		return update(write)
	})
	if err != nil {
		return err
	}
	id, err := from.lastID()
	if err != nil {
		return err
	}
	return update(func(to records) error { return errors.Join(write(to), to.setLastID(id)) })
}

func compare(original, duplicate records) error {
	want, err := digest(original)
	if err != nil {
		return err
	}
	got, err := digest(duplicate)
	if err == nil && !bytes.Equal(got, want) {
		return errors.New("the copy differs from the original")
	}
	return err
}

// digest leaves out the format.
func digest(r records) ([]byte, error) {
	hash := sha256.New()
	id, err := r.lastID()
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(hash, id)
	err = scanAll(r, func(b bucket, key, record []byte) error {
		if isFormat(b, key) {
			return nil
		}
		_, err := fmt.Fprintf(hash, "%s %d %d %s%s", b, len(key), len(record), key, record)
		return err
	})
	return hash.Sum(nil), err
}
