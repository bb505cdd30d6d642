package storage

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gomokubot/game/match"
)

// Below, "in a server" means the place's server, or for a private chat, that chat.
// Lists leave out a match that is damaged.

// Current returns the match that occupies a user in a channel.
func (tx Tx) Current(place match.Place, user string) (match.Match, error) {
	return tx.seated([]byte(seatKey(place, user)))
}

// Exhibition returns the exhibition that is running in a channel.
func (tx Tx) Exhibition(place match.Place) (match.Match, error) {
	return tx.Current(place, exhibitionSeat)
}

// Previous returns the last game that a user finished in a channel.
func (tx Tx) Previous(place match.Place, user string) (match.Match, error) {
	last, err := tx.indexed(playedBucket, seatKey(place, user), 0, 1)
	if len(last) == 0 {
		return match.Match{}, cmp.Or(err, ErrNotFound)
	}
	return last[0], nil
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
	live, err := tx.indexed(locatedBucket, fields(platform), 0, math.MaxInt)
	// Whoever wants them all is about to change them all.
	keys := make([][]byte, len(live))
	for i, m := range live {
		keys[i] = idKey(m.ID)
	}
	tx.records.prefetch(displayBucket, keys...)
	tx.records.prefetch(jobBucket, keys...)
	return live, err
}

// CountLiveInServer returns the number of a server's live matches, without reading them.
func (tx Tx) CountLiveInServer(place match.Place) (int, error) {
	return tx.records.count(locatedBucket, under(fields(place.Platform, scope(place))))
}

// CountLive returns the number of all live matches. It belongs in a View: in
// PostgreSQL, an Update that counts them conflicts with every start and end of a game.
func (tx Tx) CountLive() (int, error) { return tx.records.count(locatedBucket, everything) }

// Naming returns every match that names a user, anywhere on a platform.
func (tx Tx) Naming(platform, user string) (all []match.Match, err error) {
	for _, index := range []bucket{playingBucket, historyBucket, unplayedBucket} {
		found, failure := tx.indexed(index, fields(platform, user), 0, math.MaxInt)
		all, err = append(all, found...), errors.Join(err, failure)
	}
	return all, err
}

func (tx Tx) indexed(index bucket, prefix string, skip, limit int) ([]match.Match, error) {
	entries, ids, err := scanBack[match.ID](tx, index, prefix, skip, limit)
	if err != nil {
		return nil, err
	}
	home, keys := archiveBucket, make([][]byte, len(ids))
	if slices.Contains(liveIndexes, index) {
		home = liveBucket
	}
	for i, id := range ids {
		keys[i] = idKey(id)
	}
	tx.records.prefetch(home, keys...)

	matches := make([]match.Match, 0, len(ids))
	for i, id := range ids {
		switch m, err := tx.matchIn(home, id); {
		case err == nil:
			matches = append(matches, m)
		case unlessLost(err) == nil:
			tx.suspect(index, entries[i])
		default:
			return nil, err
		}
	}
	return matches, nil
}

// Cursor is where a list goes on. The empty one is its start, or is returned at its end.
type Cursor string

// DeadChallenges lists up to limit of the challenges that came to nothing. One may be listed for each of its players.
func (tx Tx) DeadChallenges(from Cursor, limit int) ([]match.ID, Cursor, error) {
	return tx.ids(unplayedBucket, from, limit)
}

// Archived lists up to limit of the matches that have ended, in the order in which they began.
func (tx Tx) Archived(from Cursor, limit int) ([]match.ID, Cursor, error) {
	return tx.ids(archiveBucket, from, limit)
}

// Studies lists up to limit of the studies.
func (tx Tx) Studies(from Cursor, limit int) ([]match.ID, Cursor, error) {
	return tx.ids(studyBucket, from, limit)
}

// ids reads only the keys of a bucket, each of which ends in an ID.
func (tx Tx) ids(b bucket, from Cursor, limit int) (ids []match.ID, next Cursor, err error) {
	err = tx.records.scan(b, span{from: []byte(from), expect: limit + 1}, func(key, _ []byte) bool {
		if len(ids) == limit {
			next = Cursor(key)
			return false
		}
		ids = append(ids, idAtEnd(key))
		return true
	})
	return ids, next, err
}
