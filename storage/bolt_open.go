package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"gomokubot/storage/internal/pages"
)

const (
	// lockWait is how long to wait for a process that is just closing the file.
	// Without a limit bbolt waits for ever.
	lockWait = time.Second
	// growthStep is how much the file grows at a time.
	growthStep = 1 << 20
)

func openFile(path string, mode access) (*boltFile, Upgrade, error) {
	file, err := checkAndOpen(path, mode)
	if err != nil {
		return nil, Upgrade{}, fmt.Errorf("%w%s", err, advice(err))
	}
	if mode == readOnly {
		return file, Upgrade{}, nil
	}
	upgrade, err := file.upgrade()
	if err != nil {
		return nil, Upgrade{}, errors.Join(err, file.close())
	}
	return file, upgrade, nil
}

func advice(err error) string {
	const untouched = ". The file was not changed. "
	switch {
	case errors.Is(err, ErrLocked):
		return untouched + "Stop the other bot, or give this one a file of its own with --db"
	case errors.Is(err, pages.ErrLastChange):
		return untouched + `To lose only that one change, follow "An unreadable header page" in docs/hosts/storage.md. Otherwise restore a backup`
	case errors.Is(err, ErrDamaged):
		return untouched + "Restore it from a backup, or move it away to start with no games"
	case errors.Is(err, ErrTooNew):
		return untouched + "Upgrade the bot"
	case errors.Is(err, ErrFull):
		return ". Make room on it"
	default:
		return ". Name a file in a folder that exists and that the bot may write to"
	}
}

func checkAndOpen(path string, mode access) (*boltFile, error) {
	var (
		size  int64
		found survey
	)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && mode == readWrite:
		err = explainFull(create(LinkTarget(path)))
	case err != nil:
	case info.IsDir():
		err = errors.New("it is a folder")
	case info.Size() == 0: // bbolt would take the loss of every game for a fresh start
		err = fmt.Errorf("%w (the file is empty)", ErrDamaged)
	default:
		size = info.Size()
		found, err = inspect(path)
	}
	if err != nil {
		return nil, err
	}
	options := bolt.Options{InitialMmapSize: mapSize(size)}
	if mode == readOnly {
		options = bolt.Options{ReadOnly: true}
	}
	file, err := openBolt(path, options)
	if err != nil {
		return nil, err
	}
	file.found = found
	file.noteRoots()
	return file, nil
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
	f := &boltFile{guard: guard{alarm: make(chan struct{})}, closed: make(chan struct{})}
	options.Timeout = lockWait
	options.OpenFile = func(name string, flags int, mode os.FileMode) (*os.File, error) {
		file, err := os.OpenFile(name, flags, mode)
		f.guard.file = cmp.Or(f.guard.file, file) // the first is the database
		return file, err
	}
	err := guarded(func() (err error) {
		f.db, err = bolt.Open(path, 0o600, &options)
		return err
	})
	if err != nil {
		return nil, explainOpening(err)
	}
	f.db.AllocSize = growthStep
	f.guard.pageSize = f.db.Info().PageSize
	if err := f.guard.remember(); err != nil {
		return nil, errors.Join(err, f.db.Close())
	}
	f.guard.path, f.guard.countsNames = lastingPath(path, f.guard.info), !isNameless(f.guard.info)
	return f, nil
}

func explainOpening(err error) error {
	if errors.Is(err, bolterrors.ErrTimeout) {
		return ErrLocked
	}
	if _, fromSystem := errors.AsType[syscall.Errno](err); fromSystem {
		return err
	}
	return blameFile(err)
}

// blameFile wraps an error in ErrDamaged. It leaves out a crash's stack, which would not help the host.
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
		if err := moveUnlessTaken(draft, path); !errors.Is(err, fs.ErrExist) { // another process may have just made one
			return err
		}
		return nil
	})
}

// initialize makes a database of an empty file.
func initialize(path string, options bolt.Options) (*boltFile, error) {
	file, err := openBolt(path, options)
	if err != nil {
		return nil, err
	}
	err = file.guard.commit(func() error { return file.db.Update(createBuckets) })
	if err != nil {
		return nil, errors.Join(err, file.close())
	}
	return file, nil
}

func createBuckets(tx *bolt.Tx) error {
	for _, b := range firstBuckets {
		if _, err := tx.CreateBucket([]byte(b)); err != nil {
			return err
		}
	}
	return tx.Bucket([]byte(metaBucket)).Put(formatKey, formatRecord())
}

// inspect checks the file through a read-only handle, which cannot change it. bbolt only locks it and reads its header.
func inspect(path string) (survey, error) {
	file, err := openBolt(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return survey{}, err
	}
	defer file.db.Close()
	head, err := pages.Latest(file.guard.file, file.guard.pageSize)
	if err != nil {
		return survey{}, blamePages(err)
	}
	return verifyFile(file.guard.file, head)
}
