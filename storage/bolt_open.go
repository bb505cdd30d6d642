package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	// lockWait is how long to wait for a process that is just closing the file.
	// Without a limit bbolt waits for ever.
	lockWait = time.Second
	// growthStep is how much the file grows at a time.
	growthStep = 1 << 20
)

func openFile(path string) (*boltFile, error) {
	file, err := checkAndOpen(path)
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, advice(err))
	}
	return file, nil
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
	case errors.Is(err, ErrFull):
		return ". Make room on it"
	default:
		return ". Name a file in a folder that exists and that the bot may write to, with --db or GOMOKU_DB"
	}
}

func checkAndOpen(path string) (*boltFile, error) {
	var size int64
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = explainFull(create(path))
	case err != nil:
	case info.IsDir():
		err = errors.New("it is a folder")
	case info.Size() == 0: // bbolt would take the loss of every game for a fresh start
		err = fmt.Errorf("%w (the file is empty)", ErrDamaged)
	default:
		size, err = info.Size(), inspect(path)
	}
	if err != nil {
		return nil, err
	}
	return openBolt(path, bolt.Options{InitialMmapSize: mapSize(size)})
}

// mapSize leaves room to grow, because mapping anew stops every writer until the
// longest reader, such as a backup, is done. It costs only addresses, except on
// Windows, where the file would grow to that size.
func mapSize(fileSize int64) int {
	if runtime.GOOS == "windows" || strconv.IntSize < 64 {
		return 0
	}
	return int(2*fileSize + 1<<30)
}

func openBolt(path string, options bolt.Options) (*boltFile, error) {
	options.Timeout = lockWait
	var db *bolt.DB
	err := guarded(func() (err error) {
		db, err = bolt.Open(path, 0o600, &options)
		return err
	})
	_, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case err == nil:
		db.AllocSize = growthStep
		return &boltFile{db: db}, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrLocked
	case fromSystem:
		return nil, err
	default:
		return nil, blameFile(err)
	}
}

// blameFile leaves out a crash's stack, which would not help the host.
func blameFile(err error) error {
	if c, crashed := errors.AsType[crash](err); crashed {
		return fmt.Errorf("%w (%v)", ErrDamaged, c.cause)
	}
	return fmt.Errorf("%w (%w)", ErrDamaged, err)
}

func create(path string) error {
	return publish(path, func(draft string) error {
		file, err := initialize(draft, bolt.Options{})
		if err != nil {
			return err
		}
		return file.close()
	}, func(draft, path string) error {
		// A link, unlike a rename, never replaces a file that another process has just made.
		if err := os.Link(draft, path); err != nil && !errors.Is(err, fs.ErrExist) {
			return os.Rename(draft, path) // the file system has no links
		}
		return nil
	})
}

// publish builds a file under another name, so that a crash leaves either all of it or none.
func publish(path string, build func(draft string) error, move func(draft, path string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-*")
	if err != nil {
		return errors.Unwrap(err) // the draft's name would only confuse
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := errors.Join(build(draft.Name()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := move(draft.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		_ = folder.Close()
	}
	return nil
}

// initialize makes a database of an empty file.
func initialize(path string, options bolt.Options) (*boltFile, error) {
	file, err := openBolt(path, options)
	if err != nil {
		return nil, err
	}
	err = file.db.Update(func(tx *bolt.Tx) error {
		for _, b := range allBuckets {
			if _, err := tx.CreateBucket([]byte(b)); err != nil {
				return err
			}
		}
		return tx.Bucket([]byte(metaBucket)).Put(formatKey, formatRecord())
	})
	if err != nil {
		return nil, errors.Join(err, file.close())
	}
	return file, nil
}

// inspect checks the file through a read-only handle, which cannot change it.
func inspect(path string) error {
	file, err := openBolt(path, bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	if err != nil {
		return err
	}
	defer file.close() //nolint:errcheck // nothing was written
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	err = guarded(func() error {
		return file.db.View(func(tx *bolt.Tx) error {
			if info.Size() < tx.Size() {
				return fmt.Errorf("%w (the file is cut short)", ErrDamaged)
			}
			return checkStructure(tx)
		})
	})
	if _, crashed := errors.AsType[crash](err); crashed {
		return blameFile(err)
	}
	return err
}

// checkStructure walks the pages of live games, and leaves history to be checked as
// it is read, so that start-up does not slow down as games pile up.
func checkStructure(tx *bolt.Tx) error {
	var format []byte
	if meta := tx.Bucket([]byte(metaBucket)); meta != nil {
		format = meta.Get(formatKey)
	}
	if err := checkFormat(format); err != nil {
		return err
	}
	for _, b := range allBuckets {
		if tx.Bucket([]byte(b)) == nil {
			return fmt.Errorf("%w (%s is missing)", ErrDamaged, b)
		}
	}
	r := boltRecords{tx: tx}
	for _, b := range append([]bucket{metaBucket, liveBucket, jobBucket, dueBucket}, liveIndexes...) {
		if _, err := r.count(b, everything); err != nil {
			return err
		}
	}
	return nil
}
