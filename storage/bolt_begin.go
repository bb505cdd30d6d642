package storage

import (
	"errors"
	"unsafe"

	bolt "go.etcd.io/bbolt"

	"gomokubot/storage/internal/pages"
)

// begin keeps bbolt from a file that has been truncated, where it would crash with its locks held.
func (f *boltFile) begin(writable bool) (tx *bolt.Tx, err error) {
	if err := f.guard.check(); err != nil {
		return nil, err
	}
	var flaw error
	err = guarded(func() (err error) {
		if tx, err = f.db.Begin(writable); err == nil {
			flaw = f.checkRoots(tx)
		}
		return err
	})
	if _, crashed := errors.AsType[crash](err); crashed {
		err = f.guard.haltDamaged(blameFile(err))
	} else if flaw != nil {
		err = f.guard.haltDamaged(blamePages(flaw))
	}
	if err != nil && tx != nil {
		end(tx)
		return nil, err
	}
	return tx, err
}

// end rolls a transaction back, unless it has been committed.
func end(tx *bolt.Tx) { _ = guarded(tx.Rollback) }

// bucketTree returns the tree of buckets as it was last committed. It stays mapped until the transaction ends or commits.
func bucketTree(tx *bolt.Tx) pages.Tree {
	mapped := tx.DB().Info()
	file := unsafe.Slice((*byte)(unsafe.Add(nil, mapped.Data)), tx.Size())
	return pages.NewTree(file, mapped.PageSize, uint64(tx.Cursor().Bucket().Root()))
}

// roots is a checksum of where the buckets start after a commit.
type roots struct {
	commit int
	sum    uint64
}

// checkRoots compares them with what the first transaction after their commit saw.
// No probe can tell a bucket's root from any other sound page.
func (f *boltFile) checkRoots(tx *bolt.Tx) (flaw error) {
	seen := roots{commit: tx.ID()}
	if tx.Writable() {
		seen.commit--
	}
	if seen.sum, flaw = bucketTree(tx).SumRoots(); flaw != nil {
		return flaw
	}
	known := f.roots.Load()
	if known == nil || known.commit < seen.commit {
		f.roots.CompareAndSwap(known, &seen)
	} else if known.commit == seen.commit && known.sum != seen.sum {
		return pages.Flaw("a bucket starts on the wrong page")
	}
	return nil
}

// noteRoots is that first transaction. A failure is left for the next to meet.
func (f *boltFile) noteRoots() {
	if tx, err := f.begin(false); err == nil {
		end(tx)
	}
}
