package storage

import (
	"bytes"
	"cmp"
	"slices"

	bolt "go.etcd.io/bbolt"

	"gomokubot/storage/internal/pages"
)

// boltRecords is one function's share of a bbolt transaction.
type boltRecords struct {
	file *boltFile
	tx   *bolt.Tx
	undo []func() error
	// opened holds the buckets that have been found, since a function comes back to the same few.
	opened []probedBucket
}

// probedBucket is a bucket with its pages.
type probedBucket struct {
	*bolt.Bucket
	name bucket
	tree pages.Tree
}

// examine makes sure that a record which is not found around a key does not exist. One that is found has its checksum.
func (b probedBucket) examine(key []byte) (pages.Range, error) {
	var hidden error
	known := b.name.isKnown()
	keys, flaw := b.tree.Examine(key, func(e pages.Entry) {
		if known && hidden == nil && (e.IsBucket || !sealed(e.Key, e.Value) && isMisfiled(e)) {
			hidden = pages.Flaw("a key in " + b.name + " has changed")
		}
	})
	return keys, cmp.Or(flaw, hidden)
}

// haltOn halts the store if a probe has found a flaw.
func (r *boltRecords) haltOn(flaw error) error {
	if flaw == nil {
		return nil
	}
	return r.file.guard.haltDamaged(blamePages(flaw))
}

// reach returns a bucket once the way to a key in it has been probed.
// Its Bucket is nil if it is one that the file has yet to get.
func (r *boltRecords) reach(b bucket, key []byte) (in probedBucket, err error) {
	if i := slices.IndexFunc(r.opened, func(in probedBucket) bool { return in.name == b }); i >= 0 {
		return r.opened[i], r.haltOn(r.opened[i].tree.Probe(key))
	}
	name := []byte(b)
	in.name = b
	if in.tree, err = bucketTree(r.tx).Bucket(name); err != nil {
		return in, r.haltOn(err)
	}
	in.Bucket = r.tx.Bucket(name)
	if in.Bucket == nil && b.isRequired() {
		return in, r.haltOn(pages.Flaw(b + " is missing"))
	}
	if in.Bucket != nil {
		r.opened = append(r.opened, in)
	}
	return in, r.haltOn(in.tree.Probe(key))
}

func (r *boltRecords) buckets() (names []bucket, err error) {
	err = r.tx.ForEach(func(name []byte, _ *bolt.Bucket) error {
		names = append(names, bucket(name))
		return nil
	})
	return names, err
}

func (r *boltRecords) get(b bucket, key []byte) ([]byte, error) {
	in, err := r.reach(b, key)
	if err != nil || in.Bucket == nil {
		return nil, err
	}
	if record := in.Get(key); record != nil {
		return record, nil
	}
	_, flaw := in.examine(key)
	return nil, r.haltOn(flaw)
}

func (*boltRecords) prefetch(bucket, ...[]byte) {}

func (r *boltRecords) set(b bucket, key, record []byte) error {
	in, err := r.reach(b, key)
	if err != nil || in.Bucket == nil && record == nil {
		return err
	}
	if in.Bucket == nil {
		if in.Bucket, err = r.tx.CreateBucket([]byte(b)); err != nil { // left empty, it needs no undoing
			return err
		}
	}
	write := func(record []byte) error {
		if record == nil {
			return in.Delete(key)
		}
		return in.Put(key, record)
	}
	old := in.Get(key)
	if bytes.Equal(old, record) && (old == nil) == (record == nil) {
		return nil // it would dirty a page for nothing
	}
	if err := write(record); err != nil {
		return err
	}
	r.undo = append(r.undo, func() error { return write(old) })
	return nil
}

func (r *boltRecords) add(b bucket, key, record []byte) (bool, error) {
	if old, err := r.get(b, key); err != nil || old != nil {
		return false, err
	}
	return true, r.set(b, key, record)
}

// takeBack undoes this function's changes, and leaves those of the others in its group.
func (r *boltRecords) takeBack() error {
	for _, undo := range slices.Backward(r.undo) {
		if err := undo(); err != nil {
			return err
		}
	}
	return nil
}

func (r *boltRecords) scan(b bucket, s span, visit func(key, record []byte) bool) error {
	in, err := r.reach(b, s.from)
	if err != nil || in.Bucket == nil {
		return err
	}
	c := cursor{bolt: in.Cursor(), in: in}
	if s.backward {
		c.scanBackward(s, visit)
	} else {
		c.scanForward(s, visit)
	}
	return r.haltOn(c.flaw)
}

func (r *boltRecords) count(b bucket, s span) (n int, err error) {
	err = r.scan(b, s, func(_, _ []byte) bool { n++; return true })
	return n, err
}

// lastID does not trust the sequence, which has no checksum: too low, it would let a new match replace an old one.
func (r *boltRecords) lastID() (uint64, error) {
	live, err := r.reach(liveBucket, nil)
	if err != nil {
		return 0, err
	}
	return max(live.Sequence(), r.file.found.highestID), nil
}

func (r *boltRecords) nextID() (uint64, error) {
	last, err := r.lastID()
	if err != nil {
		return 0, err
	}
	return last + 1, r.setLastID(last + 1)
}

func (r *boltRecords) setLastID(id uint64) error {
	live, err := r.reach(liveBucket, nil)
	if err != nil {
		return err
	}
	old := live.Sequence()
	if err := live.SetSequence(id); err != nil {
		return err
	}
	r.undo = append(r.undo, func() error { return live.SetSequence(old) })
	return nil
}
