package storage

import (
	"errors"
	"os"

	bolt "go.etcd.io/bbolt"

	"gomokubot/storage/internal/pages"
)

// backup also works once the file has been deleted, for when there was no room to put it back.
func (f *boltFile) backup(path string) error {
	if err := f.verify(); err != nil {
		if h := f.guard.halted.Load(); h == nil || !errors.Is(h.cause, errDeleted) || f.verifyHalted() != nil {
			return f.explain(err)
		}
		return f.compact(path)
	}
	if err := f.compact(path); err != nil {
		return err
	}
	return f.explain(f.guard.check()) // the file may have been overwritten meanwhile
}

// compact copies every bucket, record and sequence into an empty file, and nothing else. The pages must have been verified.
func (f *boltFile) compact(path string) error {
	const bytesPerCommit = 4 << 20
	target, err := openBolt(path, draftOptions)
	if err != nil {
		return err
	}
	err = guarded(func() error { return bolt.Compact(target.db, f.db, bytesPerCommit) })
	if err := errors.Join(err, target.db.Close()); err != nil {
		return err
	}
	return scrub(path, target.guard.pageSize)
}

// draftOptions are for a file that publish will sync.
var draftOptions = bolt.Options{NoSync: true, NoGrowSync: true}

func scrub(path string, pageSize int) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(pages.Scrub(file, pageSize), file.Close())
}
