package storage

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	"gomokubot/game/match"
)

// Activity is something that a channel does together, such as a tournament. It has a display and jobs, as a match has.
type Activity struct {
	// Key is no match's ID and no study's.
	Key      match.ID    `json:"key"`
	Kind     string      `json:"kind"`
	Place    match.Place `json:"place"`
	Created  time.Time   `json:"created"`
	Revision uint32      `json:"revision"`
	// State is for its kind to read.
	State json.RawMessage `json:"state"`
}

// Entry is one member's part in an activity. It is a record of its own, so that members who act at once do not conflict.
type Entry struct {
	User  string          `json:"user"`
	State json.RawMessage `json:"state"`
}

func latestPrefix(place match.Place, kind string) string {
	return fields(place.Platform, scope(place), kind)
}

func latestKey(place match.Place, kind string) []byte {
	return []byte(latestPrefix(place, kind) + fields(place.Channel))
}

func entryPrefix(key match.ID) string { return fields(string(idKey(key))) }

func joinedKey(a Activity, user string) []byte {
	return append([]byte(fields(a.Place.Platform, user)), idKey(a.Key)...)
}

// Activity returns the activity with a key.
func (tx Tx) Activity(key match.ID) (Activity, error) {
	return get[Activity](tx, activityBucket, idKey(key))
}

// PutActivity saves an activity.
func (tx Tx) PutActivity(a Activity) error { return tx.put(activityBucket, idKey(a.Key), a) }

// MakeLatest has LatestActivity return an activity for its channel and kind.
func (tx Tx) MakeLatest(a Activity) error {
	return tx.put(latestBucket, latestKey(a.Place, a.Kind), a.Key)
}

// LatestActivity returns a channel's activity of a kind.
func (tx Tx) LatestActivity(place match.Place, kind string) (Activity, error) {
	key, err := get[match.ID](tx, latestBucket, latestKey(place, kind))
	if err != nil {
		return Activity{}, err
	}
	return tx.Activity(key)
}

// LatestActivities returns that of each channel of a place's server.
func (tx Tx) LatestActivities(place match.Place, kind string) ([]Activity, error) {
	return tx.activitiesUnder(latestBucket, latestPrefix(place, kind))
}

// ActivitiesOf returns those in which a user has an entry.
func (tx Tx) ActivitiesOf(platform, user string) ([]Activity, error) {
	return tx.activitiesUnder(joinedBucket, fields(platform, user))
}

func (tx Tx) activitiesUnder(index bucket, prefix string) (activities []Activity, _ error) {
	_, keys, err := scanBack[match.ID](tx, index, prefix, 0, math.MaxInt)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		a, err := tx.Activity(key)
		if err == nil {
			activities = append(activities, a)
		} else if err := unlessLost(err); err != nil {
			return nil, err
		}
	}
	return activities, nil
}

// DeleteActivity removes an activity with its entries, its display and its jobs.
func (tx Tx) DeleteActivity(a Activity) error {
	entries, err := tx.Entries(a)
	for _, entry := range entries {
		err = errors.Join(err, tx.DeleteEntry(a, entry.User))
	}
	if latest, _ := get[match.ID](tx, latestBucket, latestKey(a.Place, a.Kind)); latest == a.Key {
		err = errors.Join(err, tx.delete(latestBucket, latestKey(a.Place, a.Kind)))
	}
	return errors.Join(err, tx.delete(activityBucket, idKey(a.Key)), tx.delete(displayBucket, idKey(a.Key)),
		tx.cancel(a.Key, func(Job) bool { return true }))
}

// Entry returns a user's entry.
func (tx Tx) Entry(a Activity, user string) (Entry, error) {
	return get[Entry](tx, entryBucket, []byte(entryPrefix(a.Key)+fields(user)))
}

// Entries returns all of an activity's, in the order of their users' ids.
func (tx Tx) Entries(a Activity) ([]Entry, error) {
	_, entries, err := scanBack[Entry](tx, entryBucket, entryPrefix(a.Key), 0, math.MaxInt)
	slices.Reverse(entries)
	return entries, err
}

// PutEntry saves an entry.
func (tx Tx) PutEntry(a Activity, e Entry) error {
	return errors.Join(tx.put(entryBucket, []byte(entryPrefix(a.Key)+fields(e.User)), e), tx.put(joinedBucket, joinedKey(a, e.User), a.Key))
}

// DeleteEntry removes a user's entry, if they have one.
func (tx Tx) DeleteEntry(a Activity, user string) error {
	return errors.Join(tx.delete(entryBucket, []byte(entryPrefix(a.Key)+fields(user))), tx.delete(joinedBucket, joinedKey(a, user)))
}

func (tx Tx) dropEntriesOf(platform, user string) error {
	_, keys, err := scanBack[match.ID](tx, joinedBucket, fields(platform, user), 0, math.MaxInt)
	for _, key := range keys {
		err = errors.Join(err, tx.DeleteEntry(Activity{Key: key, Place: match.Place{Platform: platform}}, user))
	}
	return err
}

// dropEntries searches for those of an activity that is lost.
func (tx Tx) dropEntries(key match.ID) error {
	return errors.Join(tx.deleteWhere(entryBucket, under(entryPrefix(key)), func(_, _ []byte) bool { return true }),
		tx.deleteWhere(joinedBucket, everything, func(joined, _ []byte) bool { return idAtEnd(joined) == key }))
}
