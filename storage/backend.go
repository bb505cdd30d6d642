package storage

import (
	"bytes"
	"math"
)

// backend is an ordered key-value store with transactions. It knows nothing of games.
type backend interface {
	view(read func(records) error) error
	update(write func(records) error, mode commitMode) error
	// claim keeps other processes from claiming the name, or fails with ErrClaimed.
	claim(name string) (release func(), err error)
	// backup writes a bbolt database to an empty file.
	backup(path string) error
	// copies names those that upgrades have saved.
	copies() ([]string, error)
	// withCopy opens one of them for writing, and leaves its format as it is.
	withCopy(name string, use func(backend) error) error
	close() error
}

// access says whether a database is opened to be changed, and so upgraded.
type access bool

const (
	readWrite access = true
	readOnly  access = false
)

// commitMode says whether a write may wait for another to share its commit.
type commitMode int

const (
	urgent   commitMode = iota // waits for none
	gathered                   // waits for others of its mode, if very many come
	deferred                   // waits for one of another mode, if many come
	modes
)

// records is a back end's transaction. The slices that it returns last only as long as it does.
type records interface {
	// get returns nil for a key that has no record.
	get(b bucket, key []byte) ([]byte, error)
	// prefetch announces gets, so that one round trip can serve them all.
	prefetch(b bucket, keys ...[]byte)
	// set deletes if the record is nil.
	set(b bucket, key, record []byte) error
	// add sets a key that has no record, and reports whether it did. Unlike a get
	// and a set, it does not conflict with transactions that add keys close by.
	add(b bucket, key, record []byte) (bool, error)
	// scan stops when visit returns false. visit may read, but not write.
	scan(b bucket, s span, visit func(key, record []byte) bool) error
	count(b bucket, s span) (int, error)
	// buckets lists at least those that hold records, in any order.
	buckets() ([]bucket, error)

	nextID() (uint64, error)
	lastID() (uint64, error)
	setLastID(id uint64) error
}

// span is the keys from one up to, but without, another. A nil end is open.
type span struct {
	from, to []byte
	backward bool
	// expect is how many records the caller is likely to want.
	expect int
}

var everything = span{expect: math.MaxInt}

// under spans the keys that start with a prefix made by fields.
func under(prefix string) span {
	return span{from: []byte(prefix), to: []byte(prefix[:len(prefix)-1] + "\x01"), expect: math.MaxInt}
}

func (s span) holds(key []byte) bool {
	return key != nil && bytes.Compare(key, s.from) >= 0 && (s.to == nil || bytes.Compare(key, s.to) < 0)
}
