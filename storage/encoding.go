package storage

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"gomokubot/game/match"
)

// bucket is a table of records. docs/developers/storage.md describes each one.
type bucket string

const (
	metaBucket       bucket = "meta"
	liveBucket       bucket = "live"
	archiveBucket    bucket = "archive"
	displayBucket    bucket = "displays"
	jobBucket        bucket = "jobs"
	dueBucket        bucket = "due"
	eventBucket      bucket = "events"
	standingBucket   bucket = "standings"
	rankBucket       bucket = "ranks"
	preferenceBucket bucket = "preferences"
	settingBucket    bucket = "settings"
	noteBucket       bucket = "notes"
	studyBucket      bucket = "studies"
	trainingBucket   bucket = "training"
	damagedBucket    bucket = "damaged"
	passBucket       bucket = "passes"
	planBucket       bucket = "plans"

	// Activities, their entries, and the indexes of both.
	activityBucket bucket = "activities"
	entryBucket    bucket = "entries"
	latestBucket   bucket = "latest"
	joinedBucket   bucket = "joined"

	// The indexes of matches.
	seatBucket     bucket = "seats"
	locatedBucket  bucket = "located"
	playingBucket  bucket = "playing"
	historyBucket  bucket = "history"
	playedBucket   bucket = "played"
	unplayedBucket bucket = "unplayed"
)

var (
	liveIndexes = []bucket{seatBucket, locatedBucket, playingBucket}
	allIndexes  = slices.Concat(liveIndexes, []bucket{historyBucket, playedBucket, unplayedBucket})
	// firstBuckets are in every file, of any format. The list never changes.
	firstBuckets = slices.Concat([]bucket{
		metaBucket, liveBucket, archiveBucket, displayBucket, jobBucket, dueBucket, eventBucket, standingBucket,
		rankBucket, preferenceBucket, settingBucket, noteBucket, studyBucket, trainingBucket, damagedBucket,
	}, liveIndexes, []bucket{historyBucket, playedBucket, unplayedBucket})
	// allBuckets takes a new bucket at its end. A file gets it with the first write, and until then it reads as empty.
	allBuckets = slices.Concat(firstBuckets, []bucket{passBucket, planBucket, activityBucket, entryBucket, latestBucket, joinedBucket})
)

// isKnown is false for a bucket that a later release has added.
func (b bucket) isKnown() bool { return slices.Contains(allBuckets, b) }

// isRequired is true for a bucket whose absence from a file is damage.
func (b bucket) isRequired() bool { return slices.Contains(firstBuckets, b) }

// compareBuckets keeps the order of allBuckets, in which every release writes, so that two seldom deadlock.
func compareBuckets(a, b bucket) int {
	return cmp.Or(cmp.Compare(slices.Index(allBuckets, a), slices.Index(allBuckets, b)), cmp.Compare(a, b))
}

func (b bucket) isIndex() bool { return slices.Contains(allIndexes, b) }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum covers the key too, so that a record cannot turn up under another name.
// bbolt checks only its two meta pages, and would hand back flipped bits as data.
func checksum(key, payload []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, payload)
}

// seal makes a record: the checksum, followed by the JSON.
func seal(key, payload []byte) []byte {
	return append(binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(payload)), checksum(key, payload)), payload...)
}

func (tx Tx) put(b bucket, key []byte, value any) error {
	payload, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.records.set(b, key, seal(key, payload))
}

func (tx Tx) delete(b bucket, keys ...[]byte) error {
	for _, key := range keys {
		if err := tx.records.set(b, key, nil); err != nil {
			return err
		}
	}
	return nil
}

func (tx Tx) record(b bucket, key []byte) ([]byte, error) {
	record, err := tx.records.get(b, key)
	if err == nil && record == nil {
		err = ErrNotFound
	}
	return record, err
}

func get[T any](tx Tx, b bucket, key []byte) (value T, err error) {
	record, err := tx.record(b, key)
	if err != nil {
		return value, err
	}
	return read[T](tx, b, key, record)
}

func getOrZero[T any](tx Tx, b bucket, key []byte) (T, error) { return orZero(get[T](tx, b, key)) }

// orZero takes a missing record for the zero value.
func orZero[T any](value T, err error) (T, error) {
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return value, err
}

// scanBack returns some of the records under a prefix made by fields, with their
// keys, from the last key down. It leaves out those that are damaged.
func scanBack[T any](tx Tx, b bucket, prefix string, skip, limit int) (keys [][]byte, values []T, err error) {
	if limit <= 0 {
		return nil, nil, nil
	}
	s := under(prefix)
	s.backward, s.expect = true, max(limit, skip+limit) // the sum can overflow
	err = tx.records.scan(b, s, func(key, record []byte) bool {
		skip--
		if skip >= 0 {
			return true
		}
		if value, err := read[T](tx, b, key, record); err == nil {
			keys, values = append(keys, key), append(values, value)
		}
		return len(values) < limit
	})
	return keys, values, err
}

// read is decode, and has a damaged record mended.
func read[T any](tx Tx, b bucket, key, record []byte) (T, error) {
	value, err := decode[T](b, key, record)
	if err != nil {
		tx.suspect(b, key)
	}
	return value, err
}

func decode[T any](b bucket, key, record []byte) (value T, err error) {
	err = decodeInto(&value, b, key, record)
	return value, err
}

func decodeInto(value any, b bucket, key, record []byte) error {
	if err := verify(b, key, record); err != nil {
		return err
	}
	if err := json.Unmarshal(record[crc32.Size:], value); err != nil {
		return fmt.Errorf("%w (record %x in %s: %w)", ErrDamaged, key, b, err)
	}
	return nil
}

// sealed reports whether a record passes its checksum.
func sealed(key, record []byte) bool {
	return len(record) >= crc32.Size && binary.BigEndian.Uint32(record) == checksum(key, record[crc32.Size:])
}

func verify(b bucket, key, record []byte) error {
	if !sealed(key, record) {
		return fmt.Errorf("%w (record %.40x in %s fails its checksum)", ErrDamaged, key, b)
	}
	return nil
}

func idKey(id match.ID) []byte { return binary.BigEndian.AppendUint64(nil, uint64(id)) }

// idAtEnd returns the ID with which a key ends, or zero if damage has left it too short.
func idAtEnd(key []byte) match.ID {
	if len(key) < 8 {
		return 0
	}
	return match.ID(binary.BigEndian.Uint64(key[len(key)-8:]))
}

func timeKey(t time.Time) []byte { return binary.BigEndian.AppendUint64(nil, uint64(t.UnixNano())) }

// fields joins the parts of a key. Each ends in a zero byte, so that one is never the start of another.
func fields(parts ...string) string { return strings.Join(parts, "\x00") + "\x00" }
