package storage

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"

	"gomokubot/storage/internal/pages"
)

const (
	// mostExamined bounds the time spent on telling damaged keys from damaged values.
	mostExamined = 1000
	// longestKey is more than any key of ours.
	longestKey = 256
)

// survey is what a walk through a whole file has found.
type survey struct {
	buckets []bucket
	format  []byte
	version int
	// flaw is the first damage that cannot be mended. It is reported only once the format is known, since a newer one may explain it.
	flaw error
	// damaged counts the records that fail their checksums.
	damaged int
	// highestID is the highest ID of a stored match, which a damaged sequence may be below.
	highestID uint64
}

// verifyFile checks every page and the checksum of every record, without bbolt. It
// fails with ErrDamaged over anything that bbolt could trip on, or that could hide a record.
func verifyFile(file io.ReaderAt, head pages.Head) (survey, error) {
	var s survey
	if err := pages.Walk(file, head, s.visit); err != nil {
		return s, blamePages(err)
	}
	var err error
	if s.version, err = decodeFormat(s.format); err != nil {
		return s, err
	}
	for _, b := range allBuckets {
		if !slices.Contains(s.buckets, b) && (b.isRequired() || slices.ContainsFunc(s.buckets, b.isOneBitFrom)) {
			return s, fmt.Errorf("%w (%s is missing)", ErrDamaged, b)
		}
	}
	return s, s.flaw
}

// isOneBitFrom tells a bucket whose name is damaged from one that the file has yet to get.
func (b bucket) isOneBitFrom(stored bucket) bool {
	if len(stored) != len(b) || stored.isKnown() {
		return false
	}
	flips := 0
	for i := range len(b) {
		flips += bits.OnesCount8(b[i] ^ stored[i])
	}
	return flips == 1
}

// blamePages wraps a flaw in ErrDamaged, and leaves the system's errors as they are.
func blamePages(err error) error {
	if _, flawed := errors.AsType[pages.Flaw](err); flawed {
		return fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	return err
}

func (s *survey) visit(e pages.Entry) {
	switch b := bucket(e.In); {
	case b == "" && e.IsBucket:
		s.buckets = append(s.buckets, bucket(e.Key))
		if bucket(e.Key) == liveBucket && e.Sequence() >= 1<<63 { // the top bit marks a study
			s.noteFlaw("the counter of games is wrong")
		}
	case !b.isKnown(): // a later release's, whose records may be of any kind
	case e.IsBucket:
		s.noteFlaw("a record in %s is marked as a bucket", b)
	default:
		s.visitRecord(b, e)
	}
}

func (s *survey) visitRecord(b bucket, e pages.Entry) {
	if isFormat(b, e.Key) {
		s.format = bytes.Clone(e.Value)
	}
	if !sealed(e.Key, e.Value) {
		s.damaged++
		if s.damaged <= mostExamined && isMisfiled(e) {
			s.noteFlaw("a key in %s has changed", b)
		}
	} else if b == liveBucket || b == archiveBucket {
		s.highestID = max(s.highestID, uint64(idAtEnd(e.Key)))
	}
}

func (s *survey) noteFlaw(format string, args ...any) {
	if s.flaw == nil {
		s.flaw = fmt.Errorf("%w (%s)", ErrDamaged, fmt.Sprintf(format, args...))
	}
}

// isMisfiled reports whether a record that fails its checksum would pass it under a key that differs
// in one bit or in length. Such a record is never met, and so never mended: it would just seem not to exist.
func isMisfiled(e pages.Entry) bool {
	key := bytes.Clone(e.Key)
	for bit := range 8 * min(len(key), longestKey) {
		key[bit/8] ^= 1 << (bit % 8)
		if sealed(key, e.Value) {
			return true
		}
		key[bit/8] = e.Key[bit/8]
	}
	for size := range min(len(e.Raw)-len(e.Value), longestKey) + 1 {
		if sealed(e.Raw[:size], e.Raw[size:size+len(e.Value)]) {
			return true
		}
	}
	return false
}
