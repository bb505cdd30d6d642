package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// lockWait is how long to wait for a process that is just closing the file.
// Without a limit bbolt waits for ever.
const lockWait = time.Second

// Open opens the database at path, and creates it if there is no such file.
// A file that is locked, damaged or too new is reported and left as it is.
func Open(path string) (*Store, error) {
	store, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s: %w%s", path, err, advice(err))
	}
	return store, nil
}

func advice(err error) string {
	const untouched = ". The file was not changed. "
	switch {
	case errors.Is(err, ErrLocked):
		return untouched + "Stop the other bot, or give this one a file of its own with --db"
	case errors.Is(err, ErrDamaged):
		return untouched + "Restore it from a backup, or move it away to start with no games"
	case errors.Is(err, ErrTooNew):
		return untouched + "Upgrade the bot"
	default:
		return ". Name a file in a folder that exists and that the bot may write to, with --db or GOMOKU_DB"
	}
}

func open(path string) (*Store, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = create(path)
	case err != nil:
	case info.IsDir():
		err = errors.New("it is a folder")
	case info.Size() == 0: // bbolt would take the loss of every game for a fresh start
		err = fmt.Errorf("%w (the file is empty)", ErrDamaged)
	default:
		err = inspect(path)
	}
	if err != nil {
		return nil, err
	}
	return openBolt(path, bolt.Options{})
}

func openBolt(path string, options bolt.Options) (*Store, error) {
	options.Timeout = lockWait
	var db *bolt.DB
	err := guarded(func() (err error) {
		db, err = bolt.Open(path, 0o600, &options)
		return err
	})
	_, fromSystem := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		return &Store{db}, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrLocked
	case fromSystem:
		return nil, err
	default:
		return nil, damage(err)
	}
}

// damage blames the file for an error. A crash's stack would not help the host.
func damage(err error) error {
	if c, crashed := errors.AsType[crash](err); crashed {
		return fmt.Errorf("%w (%v)", ErrDamaged, c.cause)
	}
	return fmt.Errorf("%w (%w)", ErrDamaged, err)
}

// create builds the file under another name, so that a crash leaves either a
// whole database or none.
func create(path string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-*")
	if err != nil {
		return errors.Unwrap(err) // the draft's name would only confuse
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := draft.Close(); err != nil {
		return err
	}
	store, err := openBolt(draft.Name(), bolt.Options{})
	if err != nil {
		return err
	}
	if err := errors.Join(store.Update(initialize), store.Close()); err != nil {
		return err
	}
	// A link, unlike a rename, never replaces a file that another process has just made.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return os.Rename(draft.Name(), path) // the file system has no links
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		_ = folder.Close()
	}
	return nil
}

func initialize(tx Tx) error {
	for _, b := range allBuckets {
		if _, err := tx.bolt.CreateBucket([]byte(b)); err != nil {
			return err
		}
	}
	return tx.put(metaBucket, formatKey, formatVersion)
}

// inspect checks the file through a read-only handle, which cannot change it.
func inspect(path string) error {
	store, err := openBolt(path, bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	if err != nil {
		return err
	}
	defer store.Close()
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	err = store.View(func(tx Tx) error {
		if info.Size() < tx.bolt.Size() {
			return fmt.Errorf("%w (the file is cut short)", ErrDamaged)
		}
		if err := tx.checkFormat(); err != nil {
			return err
		}
		return tx.checkLiveRecords()
	})
	if _, crashed := errors.AsType[crash](err); crashed {
		return damage(err)
	}
	return err
}

func (tx Tx) checkFormat() error {
	foreign := fmt.Errorf("%w (or it is another program's database)", ErrDamaged)
	if tx.bolt.Bucket([]byte(metaBucket)) == nil {
		return foreign
	}
	version, err := get[int](tx, metaBucket, formatKey)
	switch {
	case errors.Is(err, ErrNotFound):
		return foreign
	case err != nil:
		return err
	case version > formatVersion:
		return fmt.Errorf("%w (format %d; this one reads up to %d)", ErrTooNew, version, formatVersion)
	}
	for _, b := range allBuckets {
		if tx.bolt.Bucket([]byte(b)) == nil {
			return fmt.Errorf("%w (%s is missing)", ErrDamaged, b)
		}
	}
	return nil
}

// checkLiveRecords leaves history to be checked as it is read, so that start-up
// does not slow down as games pile up.
func (tx Tx) checkLiveRecords() error {
	for _, b := range []bucket{metaBucket, liveBucket, seatBucket, locatedBucket, playingBucket, jobBucket, dueBucket} {
		err := tx.bolt.Bucket([]byte(b)).ForEach(func(key, record []byte) error {
			if err := verify(b, key, record); err != nil || b != liveBucket {
				return err
			}
			if display := tx.bolt.Bucket([]byte(displayBucket)).Get(key); display != nil {
				return verify(displayBucket, key, display)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
