package storage

import (
	"bytes"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// mostEmptyPages ends a backward scan that damage has led past its first key.
const mostEmptyPages = 1 << 20

// boltRecords is one function's share of a bbolt transaction.
type boltRecords struct {
	tx   *bolt.Tx
	undo []func() error
}

func (r *boltRecords) bucket(b bucket) *bolt.Bucket { return r.tx.Bucket([]byte(b)) }

func (r *boltRecords) get(b bucket, key []byte) ([]byte, error) { return r.bucket(b).Get(key), nil }

func (*boltRecords) prefetch(bucket, ...[]byte) {}

func (r *boltRecords) set(b bucket, key, record []byte) error {
	in := r.bucket(b)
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
	if r.bucket(b).Get(key) != nil {
		return false, nil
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
	cursor := r.bucket(b).Cursor()
	first, record := cursor.Seek(s.from)
	if !s.backward {
		for key := first; s.holds(key) && visit(key, record); {
			key, record = cursor.Next()
		}
		return nil
	}
	if !s.holds(first) {
		return nil
	}
	var key []byte
	if s.to != nil {
		key, _ = cursor.Seek(s.to)
	}
	if key == nil {
		key, record = cursor.Last()
	} else {
		key, record = cursor.Prev()
	}
	// Prev also returns nil on a page that this transaction has emptied, so only the first key marks the end.
	for gaps := 0; gaps <= mostEmptyPages; key, record = cursor.Prev() {
		if key == nil {
			gaps++
		} else if !visit(key, record) || bytes.Compare(key, first) <= 0 {
			return nil
		}
	}
	return fmt.Errorf("%w (the keys of %s are out of order)", ErrDamaged, b)
}

func (r *boltRecords) count(b bucket, s span) (n int, err error) {
	err = r.scan(b, s, func(_, _ []byte) bool { n++; return true })
	return n, err
}

func (r *boltRecords) lastID() (uint64, error) { return r.bucket(liveBucket).Sequence(), nil }

func (r *boltRecords) nextID() (uint64, error) {
	id := r.bucket(liveBucket).Sequence() + 1
	return id, r.setLastID(id)
}

func (r *boltRecords) setLastID(id uint64) error {
	live := r.bucket(liveBucket)
	old := live.Sequence()
	if err := live.SetSequence(id); err != nil {
		return err
	}
	r.undo = append(r.undo, func() error { return live.SetSequence(old) })
	return nil
}
