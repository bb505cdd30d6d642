package storage

import (
	"errors"

	"gomokubot/game"
	"gomokubot/game/match"
)

// ErrSeatTaken refuses a match because one of its players has another going in the channel.
var ErrSeatTaken = errors.New("the player is in another match")

// NewID returns an ID that no match has had.
func (tx Tx) NewID() (match.ID, error) {
	id, err := tx.bolt.Bucket([]byte(liveBucket)).NextSequence()
	return match.ID(id), err
}

// Match returns a match, live or finished.
func (tx Tx) Match(id match.ID) (match.Match, error) {
	m, err := get[match.Match](tx, liveBucket, idKey(id))
	if errors.Is(err, ErrNotFound) {
		return get[match.Match](tx, archiveBucket, idKey(id))
	}
	return m, err
}

// Current returns the match that occupies a user in a channel.
func (tx Tx) Current(place match.Place, user string) (match.Match, error) {
	return tx.indexed(seatBucket, place, user)
}

// Previous returns the last game that a user finished in a channel.
func (tx Tx) Previous(place match.Place, user string) (match.Match, error) {
	return tx.indexed(lastBucket, place, user)
}

func (tx Tx) indexed(index bucket, place match.Place, user string) (match.Match, error) {
	id, err := get[match.ID](tx, index, seatKey(place, user))
	if err != nil {
		return match.Match{}, err
	}
	return tx.Match(id)
}

func seatKey(place match.Place, user string) []byte {
	return []byte(place.Platform + "\x00" + place.Channel + "\x00" + user)
}

// PutMatch saves a match with its seats, and moves a finished one to the archive.
// It fails with ErrSeatTaken rather than give a player two matches in a channel.
func (tx Tx) PutMatch(m match.Match) error {
	for _, side := range []game.Color{game.Black, game.White} {
		if err := tx.putSeat(m, side); err != nil {
			return err
		}
	}
	if m.Phase != match.Over {
		return tx.put(liveBucket, idKey(m.ID), m)
	}
	if err := tx.delete(liveBucket, idKey(m.ID)); err != nil {
		return err
	}
	return tx.put(archiveBucket, idKey(m.ID), m)
}

func (tx Tx) putSeat(m match.Match, side game.Color) error {
	player := m.Player(side)
	if player.IsAI() {
		return nil
	}
	key := seatKey(m.Place, player.User)
	holder, err := get[match.ID](tx, seatBucket, key)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	occupied, held := m.Occupies(side), holder == m.ID
	switch {
	case occupied == held:
		return nil
	case occupied && holder != 0:
		return ErrSeatTaken
	case occupied:
		return tx.put(seatBucket, key, m.ID)
	case m.Started():
		if err := tx.put(lastBucket, key, m.ID); err != nil {
			return err
		}
	}
	return tx.delete(seatBucket, key)
}
