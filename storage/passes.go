package storage

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"time"

	"gomokubot/game/match"
)

// Pass lets whoever knows a secret take a player's seat on one game's board page.
type Pass struct {
	// Hash is the secret's SHA-256, so that a copy of the database opens no seat.
	Hash []byte   `json:"hash"`
	Game match.ID `json:"game"`
	// Link is set on one that is only good for being exchanged, once, for another.
	Link    bool      `json:"link,omitzero"`
	Expires time.Time `json:"expires"`
}

// Passes returns a user's passes that have not expired, in the order in which they were saved.
func (tx Tx) Passes(platform, user string, now time.Time) ([]Pass, error) {
	passes, err := getOrZero[[]Pass](tx, passBucket, []byte(fields(platform, user)))
	return slices.DeleteFunc(passes, expiredBy(now)), err
}

// PutPasses replaces all of a user's passes.
func (tx Tx) PutPasses(platform, user string, passes []Pass) error {
	key := []byte(fields(platform, user))
	if len(passes) == 0 {
		return tx.delete(passBucket, key)
	}
	return tx.put(passBucket, key, passes)
}

func expiredBy(now time.Time) func(Pass) bool {
	return func(p Pass) bool { return !p.Expires.After(now) }
}

// PrunePasses deletes those that have expired. It looks for them in a snapshot, so that it holds up no writer.
func (s *Store) PrunePasses(now time.Time) error {
	var keys [][]byte
	err := s.View(func(tx Tx) error {
		keys = nil
		return tx.records.scan(passBucket, everything, func(key, record []byte) bool {
			if passes, _ := read[[]Pass](tx, passBucket, key, record); slices.ContainsFunc(passes, expiredBy(now)) {
				keys = append(keys, bytes.Clone(key))
			}
			return true
		})
	})
	const usersAtOnce = 64
	for keys := range slices.Chunk(keys, usersAtOnce) {
		err = errors.Join(err, s.UpdateSoon(func(tx Tx) error { return tx.prunePasses(keys, now) }))
	}
	return err
}

func (tx Tx) prunePasses(keys [][]byte, now time.Time) error {
	tx.records.prefetch(passBucket, keys...)
	for _, key := range keys {
		platform, user, _ := strings.Cut(strings.TrimSuffix(string(key), "\x00"), "\x00")
		passes, err := tx.Passes(platform, user, now)
		if err := errors.Join(err, tx.PutPasses(platform, user, passes)); err != nil {
			return err
		}
	}
	return nil
}
