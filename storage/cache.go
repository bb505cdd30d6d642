package storage

import (
	"bytes"
	"encoding/json"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/game/match"
)

// caches save decoding what each step of a turn reads again. Decoding a match even replays its game.
type caches struct {
	matches  cache[match.Match]
	displays cache[Display]
	jobs     cache[[]Job]
}

func newCaches() *caches {
	const turnsAtOnce = 128 // Displays and jobs are quick to decode, so they are kept only for a turn.
	return &caches{
		matches:  newCache(512, func(m match.Match) match.Match { m.Offered = slices.Clone(m.Offered); return m }),
		displays: newCache(turnsAtOnce, func(d Display) Display { d.Retired = slices.Clone(d.Retired); return d }),
		jobs:     newCache(turnsAtOnce, slices.Clone[[]Job]),
	}
}

// cache holds the latest values of one kind. An entry counts only if its record is the
// stored one, byte for byte, so neither a rollback nor another process can make it stale.
type cache[T any] struct {
	recent *lru.Cache[match.ID, *decoded[T]]
	// clone copies whatever a value's holder could change in place.
	clone func(T) T
}

type decoded[T any] struct {
	record []byte
	value  T
}

func newCache[T any](size int, clone func(T) T) cache[T] {
	recent, _ := lru.New[match.ID, *decoded[T]](size) // It fails only for a size below 1.
	return cache[T]{recent, clone}
}

func (c cache[T]) get(tx Tx, b bucket, id match.ID) (value T, err error) {
	key := idKey(id)
	record, err := tx.record(b, key)
	if err != nil {
		return value, err
	}
	entry, ok := c.recent.Get(id)
	if !ok || !bytes.Equal(entry.record, record) {
		entry = &decoded[T]{record: bytes.Clone(record)}
		if entry.value, err = read[T](tx, b, key, record); err != nil {
			return value, err
		}
		c.recent.Add(id, entry)
	}
	return c.clone(entry.value), nil
}

func (c cache[T]) put(tx Tx, b bucket, id match.ID, value T) error {
	entry := &decoded[T]{value: c.clone(value)}
	payload, err := json.Marshal(&entry.value)
	if err != nil {
		return err
	}
	key := idKey(id)
	entry.record = seal(key, payload)
	c.recent.Add(id, entry)
	return tx.records.set(b, key, entry.record)
}
