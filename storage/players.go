package storage

import (
	"encoding/binary"
	"errors"
	"math"
	"time"

	"gomokubot/game/match"
)

// Tally counts results.
type Tally struct {
	Wins   int `json:"wins,omitzero"`
	Draws  int `json:"draws,omitzero"`
	Losses int `json:"losses,omitzero"`
}

// Adaptive is the stored form of a coach.Adaptive.
type Adaptive struct {
	Shift float64  `json:"shift,omitzero"`
	Games int      `json:"games,omitzero"`
	Lost  []uint64 `json:"lost,omitempty"`
}

// Standing is a player's record in one server.
type Standing struct {
	Place match.Place `json:"place"`
	User  string      `json:"user"`

	// Rated is when the last rated game ended. Until there is one, it is zero, like the rating.
	Rated      time.Time `json:"rated,omitzero"`
	Rating     float64   `json:"rating,omitzero"`
	Deviation  float64   `json:"deviation,omitzero"`
	Volatility float64   `json:"volatility,omitzero"`

	Members Tally `json:"members,omitzero"`
	// Streak counts the latest wins in a row against members, or if negative, losses.
	Streak     int `json:"streak,omitzero"`
	BestStreak int `json:"best_streak,omitzero"`
	// AI has a tally for each level.
	AI map[string]Tally `json:"ai,omitempty"`
	// PrivateAI is the part of AI that comes from private games.
	PrivateAI map[string]Tally `json:"private_ai,omitempty"`
	// Adaptive is what the adaptive level has learned about the player.
	Adaptive Adaptive `json:"adaptive,omitzero"`

	// Undelivered lists the matches of which the bot had news for the player, but could not post it.
	Undelivered []match.ID `json:"undelivered,omitempty"`
}

// Standing returns a user's record in a place's server: an empty one if there is none.
func (tx Tx) Standing(place match.Place, user string) (Standing, error) {
	s, err := getOrZero[Standing](tx, standingBucket, []byte(memberKey(place, user)))
	if !place.IsPrivate() {
		place.Channel = ""
	}
	s.Place, s.User = place, user
	return s, err
}

// PutStanding saves a record, and its place on the leaderboard.
func (tx Tx) PutStanding(s Standing) error {
	old, err := tx.Standing(s.Place, s.User)
	if err != nil {
		return err
	}
	err = errors.Join(tx.delete(rankBucket, old.rankKey()), tx.put(standingBucket, []byte(memberKey(s.Place, s.User)), s))
	if err != nil || s.Rated.IsZero() {
		return err
	}
	return tx.put(rankBucket, s.rankKey(), s.User)
}

func rankPrefix(place match.Place) string { return fields(place.Platform, scope(place)) }

// ratingKeySize is the length of a rating in a key.
const ratingKeySize = 8

// rankKey sorts a server's players by rating, which is shifted so as never to be negative.
func (s Standing) rankKey() []byte {
	return append(binary.BigEndian.AppendUint64([]byte(rankPrefix(s.Place)), uint64(s.Rating*1000+1e9)), s.User...)
}

// Leaders returns up to limit of a server's rated players, the highest first.
func (tx Tx) Leaders(place match.Place, limit int) ([]Standing, error) {
	return tx.LeadersAfter(place, 0, limit)
}

// LeadersAfter is Leaders without the first skip of them.
func (tx Tx) LeadersAfter(place match.Place, skip, limit int) ([]Standing, error) {
	_, users, err := scanBack[string](tx, rankBucket, rankPrefix(place), skip, limit)
	keys := make([][]byte, len(users))
	for i, user := range users {
		keys[i] = []byte(memberKey(place, user))
	}
	tx.records.prefetch(standingBucket, keys...)
	leaders := make([]Standing, len(users))
	for i := 0; i < len(users) && err == nil; i++ {
		leaders[i], err = tx.Standing(place, users[i])
	}
	return leaders, err
}

// CountRated returns the number of a server's rated players, without reading them.
func (tx Tx) CountRated(place match.Place) (int, error) {
	return tx.records.count(rankBucket, under(rankPrefix(place)))
}

// Rank returns a rated player's place in their server, from 1. It counts the keys of those above.
func (tx Tx) Rank(s Standing) int {
	above := under(rankPrefix(s.Place))
	above.from = s.rankKey()
	rank, _ := tx.records.count(rankBucket, above) // a failure fails the whole transaction
	return rank
}

// Preferences are a player's, everywhere on a platform. Each is the value of the
// command's option of that name, and the empty string is its default.
type Preferences struct {
	Confirm   string `json:"confirm,omitempty"`
	Theme     string `json:"theme,omitempty"`
	Numbers   string `json:"numbers,omitempty"`
	Pings     string `json:"pings,omitempty"`
	Reminders string `json:"reminders,omitempty"`
	Language  string `json:"language,omitempty"`
	// Locale is the language of the player's app when they last changed these. It is for reminders by DM.
	Locale string `json:"locale,omitempty"`
}

// Profile is a player's Preferences, and all else that follows them from server to server.
type Profile struct {
	Preferences
	// Controls, Warnings and AutoBlock are preferences too. Programs may list the fields of Preferences in order, so it cannot grow.
	Controls  string `json:"controls,omitempty"`
	Warnings  string `json:"warnings,omitempty"`
	AutoBlock string `json:"auto_block,omitempty"`
	// Level is that of their latest game against the AI.
	Level string `json:"level,omitempty"`
}

// Profile returns a user's profile: the zero one if they have none.
func (tx Tx) Profile(platform, user string) (Profile, error) {
	return getOrZero[Profile](tx, preferenceBucket, []byte(fields(platform, user)))
}

// PutProfile saves a user's profile.
func (tx Tx) PutProfile(platform, user string, p Profile) error {
	return tx.put(preferenceBucket, []byte(fields(platform, user)), p)
}

// Preferences returns a user's preferences: the defaults if they have set none.
func (tx Tx) Preferences(platform, user string) (Preferences, error) {
	p, err := tx.Profile(platform, user)
	return p.Preferences, err
}

// PutPreferences saves a user's preferences, and keeps the rest of their profile.
func (tx Tx) PutPreferences(platform, user string, preferences Preferences) error {
	p, err := tx.Profile(platform, user)
	if err != nil {
		return err
	}
	p.Preferences = preferences
	return tx.PutProfile(platform, user, p)
}

// DeletePlayer removes a user's preferences, their puzzles, their passes, their plans, and their standing in every server.
func (tx Tx) DeletePlayer(platform, user string) error {
	key := []byte(fields(platform, user))
	_, standings, err := scanBack[Standing](tx, standingBucket, string(key), 0, math.MaxInt)
	for _, s := range standings {
		err = errors.Join(err, tx.delete(rankBucket, s.rankKey()), tx.delete(standingBucket, []byte(memberKey(s.Place, user))), tx.deleteFriendsStanding(s))
	}
	return errors.Join(err, tx.delete(preferenceBucket, key), tx.delete(trainingBucket, key), tx.delete(passBucket, key),
		tx.dropPlansOf(platform, user), tx.dropEntriesOf(platform, user), tx.forgetDamaged(user))
}
