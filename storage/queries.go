package storage

import (
	"errors"
	"math"

	"gomokubot/game/match"
)

// Below, "in a server" means the place's server, or for a private chat, that chat.

// Current returns the match that occupies a user in a channel.
func (tx Tx) Current(place match.Place, user string) (match.Match, error) {
	id, err := get[match.ID](tx, seatBucket, []byte(seatKey(place, user)))
	if err != nil {
		return match.Match{}, err
	}
	return tx.Match(id)
}

// Exhibition returns the one that is running in a channel.
func (tx Tx) Exhibition(place match.Place) (match.Match, error) { return tx.Current(place, "") }

// Previous returns the last game that a user finished in a channel.
func (tx Tx) Previous(place match.Place, user string) (match.Match, error) {
	last, err := tx.indexed(playedBucket, seatKey(place, user), 0, 1)
	if err != nil || len(last) > 0 {
		return append(last, match.Match{})[0], err
	}
	return match.Match{}, ErrNotFound
}

// Playing returns the live matches in a server that name a user, the newest first.
func (tx Tx) Playing(place match.Place, user string) ([]match.Match, error) {
	return tx.indexed(playingBucket, memberKey(place, user), 0, math.MaxInt)
}

// PlayingAnywhere returns the live matches that name a user, anywhere on a platform.
func (tx Tx) PlayingAnywhere(platform, user string) ([]match.Match, error) {
	return tx.indexed(playingBucket, fields(platform, user), 0, math.MaxInt)
}

// History returns some of a user's finished games in a server, the latest first.
func (tx Tx) History(place match.Place, user string, skip, limit int) ([]match.Match, error) {
	return tx.indexed(historyBucket, memberKey(place, user), skip, limit)
}

// LiveInChannel returns a channel's live matches, the newest first.
func (tx Tx) LiveInChannel(place match.Place) ([]match.Match, error) {
	return tx.indexed(locatedBucket, fields(place.Platform, scope(place), place.Channel), 0, math.MaxInt)
}

// LiveInServer returns up to limit of a server's live matches.
func (tx Tx) LiveInServer(place match.Place, limit int) ([]match.Match, error) {
	return tx.indexed(locatedBucket, fields(place.Platform, scope(place)), 0, limit)
}

// LiveOnPlatform returns all of a platform's live matches.
func (tx Tx) LiveOnPlatform(platform string) ([]match.Match, error) {
	return tx.indexed(locatedBucket, fields(platform), 0, math.MaxInt)
}

// Naming returns every match that names a user, anywhere on a platform.
func (tx Tx) Naming(platform, user string) (all []match.Match, err error) {
	for _, index := range []bucket{playingBucket, historyBucket, unplayedBucket} {
		found, failure := tx.indexed(index, fields(platform, user), 0, math.MaxInt)
		all, err = append(all, found...), errors.Join(err, failure)
	}
	return all, err
}

func (tx Tx) indexed(index bucket, prefix string, skip, limit int) ([]match.Match, error) {
	ids, err := scanBack[match.ID](tx, index, prefix, skip, limit)
	matches := make([]match.Match, len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		matches[i], err = tx.Match(ids[i])
	}
	return matches, err
}
