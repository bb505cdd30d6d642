package storage

import (
	"errors"
	"slices"

	"gomokubot/game"
	"gomokubot/game/match"
)

// ErrSeatTaken refuses a match because one of its players has another going in
// the channel, or because the channel already has an exhibition.
var ErrSeatTaken = errors.New("the player is in another match")

// NewID returns an ID that no match has had.
func (tx Tx) NewID() (match.ID, error) {
	id, err := tx.records.nextID()
	return match.ID(id), err
}

// Match returns a match, live or finished. A damaged one gives ErrDamaged, and is then set aside.
func (tx Tx) Match(id match.ID) (match.Match, error) {
	m, err := tx.matchIn(liveBucket, id)
	if errors.Is(err, ErrNotFound) {
		return tx.matchIn(archiveBucket, id)
	}
	return m, err
}

// Expect announces that matches and their displays will be read, so that a few round trips can fetch them all.
func (tx Tx) Expect(ids []match.ID) {
	keys := make([][]byte, len(ids))
	for i, id := range ids {
		keys[i] = idKey(id)
	}
	for _, b := range []bucket{liveBucket, archiveBucket, displayBucket} {
		tx.records.prefetch(b, keys...)
	}
}

func (tx Tx) matchIn(b bucket, id match.ID) (match.Match, error) {
	return tx.caches.matches.get(tx, b, id)
}

// PutMatch saves a match and keeps the indexes in step; a finished one moves to the
// archive, and back if it is reopened. It fails with ErrSeatTaken rather than give a seat to two matches.
func (tx Tx) PutMatch(m match.Match) error {
	var before []indexKey
	old, err := tx.Match(m.ID)
	if err == nil {
		before = indexKeys(old)
	} else if !errors.Is(err, ErrNotFound) {
		return err
	}
	if err := tx.reindex(m.ID, before, indexKeys(m)); err != nil {
		return err
	}
	if err := tx.dropBoards(old, BoardKeys(m)); err != nil {
		return err
	}
	switch matches, key := tx.caches.matches, idKey(m.ID); {
	case m.Phase == match.Over:
		return errors.Join(tx.delete(liveBucket, key), matches.put(tx, archiveBucket, m.ID, m))
	case old.Phase == match.Over:
		return errors.Join(tx.delete(archiveBucket, key), matches.put(tx, liveBucket, m.ID, m))
	default:
		return matches.put(tx, liveBucket, m.ID, m)
	}
}

// DeleteMatch removes a match and everything that is kept beside it.
func (tx Tx) DeleteMatch(m match.Match) error {
	err := errors.Join(tx.reindex(m.ID, indexKeys(m), nil), tx.dropBoards(m, nil))
	for _, b := range []bucket{liveBucket, archiveBucket, displayBucket} {
		err = errors.Join(err, tx.delete(b, idKey(m.ID)))
	}
	for _, user := range m.Users() {
		err = errors.Join(err, tx.PutPlan(m, user, Plan{}))
	}
	return errors.Join(err, tx.cancel(m.ID, func(Job) bool { return true }))
}

// indexKey is an entry of an index, whose value is a match's ID.
type indexKey struct {
	bucket bucket
	key    string
}

// exhibitionSeat stands where a seat's key has its user, so that a channel runs one exhibition at a time.
const exhibitionSeat = ""

// indexKeys lists every entry that should lead to a match.
func indexKeys(m match.Match) (keys []indexKey) {
	id, place := string(idKey(m.ID)), m.Place
	add := func(b bucket, key string) { keys = append(keys, indexKey{b, key}) }
	for _, side := range []game.Color{game.Black, game.White} {
		if user := m.Player(side).User; user != "" && m.Occupies(side) {
			add(seatBucket, seatKey(place, user))
		}
	}
	if m.Phase != match.Over {
		add(locatedBucket, fields(place.Platform, scope(place), place.Channel)+id)
	}
	if m.Phase != match.Over && m.IsExhibition() {
		add(seatBucket, seatKey(place, exhibitionSeat))
	}
	for _, user := range m.Users() {
		switch place := m.PlaceOf(user); {
		case m.Phase != match.Over:
			add(playingBucket, memberKey(place, user)+id)
		case m.Started():
			add(historyBucket, memberKey(place, user)+string(timeKey(m.Updated))+id)
			add(playedBucket, seatKey(place, user)+string(timeKey(m.Updated))+id)
		default:
			add(unplayedBucket, memberKey(place, user)+id)
		}
	}
	return keys
}

func (tx Tx) reindex(id match.ID, before, after []indexKey) error {
	for _, k := range before {
		if !slices.Contains(after, k) {
			if err := tx.delete(k.bucket, []byte(k.key)); err != nil {
				return err
			}
		}
	}
	for _, k := range after {
		if slices.Contains(before, k) {
			continue
		}
		if k.bucket == seatBucket { // the other keys hold the ID, and so cannot be taken
			if _, err := tx.seated([]byte(k.key)); err == nil {
				return ErrSeatTaken
			} else if !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		if err := tx.put(k.bucket, []byte(k.key), id); err != nil {
			return err
		}
	}
	return nil
}

// seated returns the match that holds a seat.
func (tx Tx) seated(key []byte) (match.Match, error) {
	id, err := get[match.ID](tx, seatBucket, key)
	if err != nil {
		return match.Match{}, err
	}
	return tx.Match(id)
}

// scope is what a player's records belong to: a server, or one private chat.
func scope(place match.Place) string {
	if place.IsPrivate() {
		return "@" + place.Channel
	}
	return place.Server
}

func seatKey(place match.Place, user string) string {
	return fields(place.Platform, place.Channel, user)
}

// memberKey starts with the user, so that all that is theirs lies together.
func memberKey(place match.Place, user string) string {
	return fields(place.Platform, user, scope(place))
}
