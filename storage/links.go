package storage

import (
	"errors"
	"math"
	"slices"
	"strings"

	"gomokubot/game/match"
)

// GuestBit is set in the key under which the guest of a match by link has a display and jobs of their own.
// No match's ID is that high.
const GuestBit match.ID = 1 << 62

// BoardKey returns the key of the board on which a user sees a match.
func BoardKey(m match.Match, user string) match.ID {
	if m.ByLink() && user != "" && user == m.Guest().User {
		return m.ID | GuestBit
	}
	return m.ID
}

// BoardKeys returns the keys of all the boards that show a match.
func BoardKeys(m match.Match) (keys []match.ID) {
	if !m.ByLink() || m.Link.HostChat != "" {
		keys = append(keys, m.ID)
	}
	if m.ByLink() && m.Link.GuestChat != "" {
		keys = append(keys, m.ID|GuestBit)
	}
	return keys
}

// dropBoards removes what is kept for those of a match's boards that it no longer has, since that names a chat.
func (tx Tx) dropBoards(old match.Match, kept []match.ID) (err error) {
	if !old.ByLink() {
		return nil
	}
	for _, key := range BoardKeys(old) {
		if !slices.Contains(kept, key) {
			err = errors.Join(err, tx.delete(displayBucket, idKey(key)), tx.cancel(key, func(job Job) bool { return job.Task != Tick }))
		}
	}
	return err
}

// pairPrefix begins the name of the server that two people who play by link have to themselves. Their ids follow.
const pairPrefix = "pair "

// RatedAt returns the place whose standings a match counts for: its own, or that of its pair of players.
func RatedAt(m match.Match) match.Place {
	if !m.ByLink() {
		return m.Place
	}
	return match.Place{Platform: m.Place.Platform, Server: pairPrefix + strings.Join(slices.Sorted(slices.Values(m.Users())), " ")}
}

// Friend returns the other user of the pair, if the standing is from games by link.
func (s Standing) Friend() (user string, ok bool) {
	pair, ok := strings.CutPrefix(s.Place.Server, pairPrefix)
	first, second, _ := strings.Cut(pair, " ")
	if first == s.User {
		return second, ok
	}
	return first, ok
}

// PairStandings returns a user's standings from games by link, the latest to be rated first.
func (tx Tx) PairStandings(platform, user string) ([]Standing, error) {
	_, all, err := scanBack[Standing](tx, standingBucket, fields(platform, user), 0, math.MaxInt)
	all = slices.DeleteFunc(all, func(s Standing) bool { return !strings.HasPrefix(s.Place.Server, pairPrefix) })
	slices.SortFunc(all, func(a, b Standing) int { return b.Rated.Compare(a.Rated) })
	return all, err
}

// deleteFriendsStanding removes the other half of a pair's standing, whose key names both.
func (tx Tx) deleteFriendsStanding(s Standing) error {
	friend, ok := s.Friend()
	if !ok {
		return nil
	}
	theirs, err := tx.Standing(s.Place, friend)
	return errors.Join(unlessLost(err), tx.delete(rankBucket, theirs.rankKey()), tx.delete(standingBucket, []byte(memberKey(s.Place, friend))))
}
