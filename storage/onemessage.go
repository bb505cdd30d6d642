package storage

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"time"

	"gomokubot/game/match"
)

// heldKey is a hash because the note outlasts its match, and a message's id can tell who sent it.
func heldKey(place match.Place) string {
	sum := sha256.Sum256([]byte(place.Channel))
	return "message:" + hex.EncodeToString(sum[:16])
}

// Held returns the latest match of a place that is one message, or zero if it never had one. The match may be gone.
func (tx Tx) Held(place match.Place) (match.ID, error) {
	note, err := tx.Note(place.Platform, heldKey(place))
	if err != nil || note == "" {
		return 0, err
	}
	id, err := strconv.ParseUint(note, 10, 64)
	return match.ID(id), err
}

// Hold makes a match the one that its place's one message shows.
func (tx Tx) Hold(m match.Match) error {
	return tx.PutNote(m.Place.Platform, heldKey(m.Place), strconv.FormatUint(uint64(m.ID), 10))
}

// forgettingKey is shared by one user in 256, so that its note names nobody.
func forgettingKey(user string) string {
	sum := sha256.Sum256([]byte(user))
	return "forgot:" + hex.EncodeToString(sum[:1])
}

// NoteForgetting records that a user's data has been deleted, for the sake of what they have sent and the bot does not store.
func (tx Tx) NoteForgetting(platform, user string, now time.Time) error {
	return tx.PutNote(platform, forgettingKey(user), strconv.FormatInt(now.Unix(), 10))
}

// MayBeForgotten is true if a user's data has been deleted since a time. Now and then it is true for another's deletion.
func (tx Tx) MayBeForgotten(platform, user string, since time.Time) (bool, error) {
	note, err := tx.Note(platform, forgettingKey(user))
	if err != nil || note == "" {
		return false, err
	}
	latest, err := strconv.ParseInt(note, 10, 64)
	return latest >= since.Unix(), err
}
