package storage

import (
	"bytes"
	"fmt"
	"strconv"
)

// formatVersion rises with the first change that the last release would misread.
const formatVersion = 2

var formatKey = []byte("format")

// Upgrade tells how Open brought a database to the current format.
type Upgrade struct {
	From, To int
	// Copy holds the database as it was before. It is a file's path, or the name of a table in PostgreSQL.
	Copy string
}

// Upgraded reports whether Open upgraded the database. Of processes that start together, only one has.
func (s *Store) Upgraded() (Upgrade, bool) { return s.upgrade, s.upgrade != Upgrade{} }

func formatRecord() []byte { return seal(formatKey, []byte(strconv.Itoa(formatVersion))) }

func isFormat(b bucket, key []byte) bool { return b == metaBucket && bytes.Equal(key, formatKey) }

// decodeFormat fails unless this build can read the format.
func decodeFormat(record []byte) (version int, err error) {
	if record == nil {
		return 0, fmt.Errorf("%w (or it is another program's database)", ErrDamaged)
	}
	version, err = decode[int](metaBucket, formatKey, record)
	if err == nil && version > formatVersion {
		err = fmt.Errorf("%w (format %d; this one reads up to %d)", ErrTooNew, version, formatVersion)
	}
	return version, err
}

func readFormat(r records) (version int, err error) {
	record, err := r.get(metaBucket, formatKey)
	if err != nil {
		return 0, err
	}
	return decodeFormat(record)
}

// upgradeRecords has only the version to change: every record of format 1 means the same in format 2.
func upgradeRecords(r records) error { return r.set(metaBucket, formatKey, formatRecord()) }

// numbered gives the nth choice of a name, so that a copy never replaces an earlier one.
func numbered(name, separator string, n int) string {
	if n == 1 {
		return name
	}
	return name + separator + strconv.Itoa(n)
}
