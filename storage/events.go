package storage

import (
	"bytes"
	"encoding/binary"
	"time"
)

// eventPeriod is the least time for which an event is remembered. Keys start
// with the number of their period, so that the expired ones are the first.
const eventPeriod = 24 * time.Hour

func periodPrefix(t time.Time) []byte {
	return binary.BigEndian.AppendUint32(nil, uint32(t.Unix()/int64(eventPeriod/time.Second)))
}

// NoteEvent remembers a platform's event for a day or two, and reports whether it is new.
func (tx Tx) NoteEvent(platform, id string, now time.Time) (isNew bool, err error) {
	events := tx.bolt.Bucket([]byte(eventBucket))
	name := platform + "\x00" + id
	before := periodPrefix(now.Add(-eventPeriod))
	key := append(periodPrefix(now), name...)
	if events.Get(key) != nil || events.Get(append(bytes.Clone(before), name...)) != nil {
		return false, nil
	}
	// Forgetting a few with each new one keeps up, and needs no sweep of its own.
	for range 4 {
		oldest, _ := events.Cursor().First()
		if oldest == nil || bytes.Compare(oldest, before) >= 0 {
			break
		}
		if err := events.Delete(oldest); err != nil {
			return false, err
		}
	}
	return true, tx.put(eventBucket, key, true)
}
