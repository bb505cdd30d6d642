package storage

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strconv"
	"time"
)

const (
	// eventPeriod is the least time for which an event is remembered. Keys start
	// with the number of their period, so that the expired ones are the first.
	eventPeriod = 24 * time.Hour
	// One event in sweepOdds clears old ones away, to keep up at any pace. If all
	// did, every transaction would conflict with every other over the oldest.
	sweepOdds = 32
	sweepSize = 4 * sweepOdds
)

func periodPrefix(t time.Time) []byte {
	return binary.BigEndian.AppendUint32(nil, uint32(t.Unix()/int64(eventPeriod/time.Second)))
}

// NoteEvent remembers a platform's event for at least a day, and reports whether it is new.
func (tx Tx) NoteEvent(platform, id string, now time.Time) (isNew bool, err error) {
	name, expiry := []byte(platform+"\x00"+id), now.Add(-eventPeriod)
	if record, err := tx.records.get(eventBucket, slices.Concat(periodPrefix(expiry), name)); err != nil || record != nil {
		return false, err
	}
	key := slices.Concat(periodPrefix(now), name)
	isNew, err = tx.records.add(eventBucket, key, seal(key, strconv.AppendInt(nil, now.Unix(), 10)))
	if isNew && err == nil && crc32.Checksum(name, castagnoli)%sweepOdds == 0 {
		err = tx.ForgetEvents(now)
	}
	return isNew, err
}

// ForgetEvents removes some events that have expired. NoteEvent does so too, but seldom on a quiet bot.
//
// It goes by each event's own time. Dropping a whole period at midnight would
// leave bbolt a long list of free pages to write with every commit.
func (tx Tx) ForgetEvents(now time.Time) error {
	expiry := now.Add(-eventPeriod)
	var expired [][]byte
	err := tx.records.scan(eventBucket, span{to: periodPrefix(now), expect: sweepSize}, func(key, record []byte) bool {
		if at, err := decode[int64](eventBucket, key, record); err == nil && at >= expiry.Unix() {
			return false
		}
		expired = append(expired, slices.Clone(key))
		return len(expired) < sweepSize
	})
	return errors.Join(err, tx.delete(eventBucket, expired...))
}
