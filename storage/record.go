package storage

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"gomokubot/game/match"
)

// formatVersion rises with each change that an older bot could not read.
const formatVersion = 1

// bucket is a table of records. docs/storage.md describes each one.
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

	// The indexes of matches.
	seatBucket     bucket = "seats"
	locatedBucket  bucket = "located"
	playingBucket  bucket = "playing"
	historyBucket  bucket = "history"
	playedBucket   bucket = "played"
	unplayedBucket bucket = "unplayed"
)

var allBuckets = []bucket{
	metaBucket, liveBucket, archiveBucket, displayBucket, jobBucket, dueBucket, eventBucket,
	standingBucket, rankBucket, preferenceBucket, settingBucket, noteBucket, studyBucket, trainingBucket,
	seatBucket, locatedBucket, playingBucket, historyBucket, playedBucket, unplayedBucket,
}

var (
	formatKey  = []byte("format")
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// checksum covers the key too, so that a record cannot turn up under another name.
// bbolt checks only its two meta pages, and would hand back flipped bits as data.
func checksum(key, payload []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, payload)
}

// put stores a value as its checksum followed by its JSON.
func (tx Tx) put(b bucket, key []byte, value any) error {
	payload, err := json.Marshal(value)
	if err != nil {
		return err
	}
	record := binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(payload)), checksum(key, payload))
	return tx.bolt.Bucket([]byte(b)).Put(key, append(record, payload...))
}

func (tx Tx) delete(b bucket, key []byte) error { return tx.bolt.Bucket([]byte(b)).Delete(key) }

func get[T any](tx Tx, b bucket, key []byte) (T, error) {
	record := tx.bolt.Bucket([]byte(b)).Get(key)
	if record == nil {
		var zero T
		return zero, ErrNotFound
	}
	return decode[T](b, key, record)
}

func getOrZero[T any](tx Tx, b bucket, key []byte) (T, error) {
	value, err := get[T](tx, b, key)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return value, err
}

// scanBack returns some of the records under a prefix made by fields, from the last key down.
func scanBack[T any](tx Tx, b bucket, prefix string, skip, limit int) (values []T, err error) {
	cursor, wanted := tx.bolt.Bucket([]byte(b)).Cursor(), []byte(prefix)
	var key, record []byte
	if past, _ := cursor.Seek([]byte(prefix[:len(prefix)-1] + "\x01")); past == nil {
		key, record = cursor.Last()
	} else {
		key, record = cursor.Prev()
	}
	for ; bytes.HasPrefix(key, wanted) && len(values) < limit; key, record = cursor.Prev() {
		if skip--; skip >= 0 {
			continue
		}
		value, err := decode[T](b, key, record)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func decode[T any](b bucket, key, record []byte) (value T, err error) {
	if err := verify(b, key, record); err != nil {
		return value, err
	}
	if err := json.Unmarshal(record[crc32.Size:], &value); err != nil {
		return value, fmt.Errorf("%w (record %x in %s: %w)", ErrDamaged, key, b, err)
	}
	return value, nil
}

func verify(b bucket, key, record []byte) error {
	if len(record) < crc32.Size || binary.BigEndian.Uint32(record) != checksum(key, record[crc32.Size:]) {
		return fmt.Errorf("%w (record %.40x in %s fails its checksum)", ErrDamaged, key, b)
	}
	return nil
}

func idKey(id match.ID) []byte { return binary.BigEndian.AppendUint64(nil, uint64(id)) }

func timeKey(t time.Time) []byte { return binary.BigEndian.AppendUint64(nil, uint64(t.UnixNano())) }

// fields joins the parts of a key. Each ends in a zero byte, so that one is never the start of another.
func fields(parts ...string) string { return strings.Join(parts, "\x00") + "\x00" }
