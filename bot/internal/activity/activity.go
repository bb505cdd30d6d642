// Package activity stores what a channel does together, in the types of the feature that runs it.
package activity

import (
	"encoding/json"
	"errors"
	"time"

	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/subject"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Kind is a kind of activity with the state S, in which each member has an entry E. Both are stored as JSON.
// Whoever is named in the state needs an entry too, if only an empty one: that is how delete-my-data finds them.
type Kind[S, E any] struct{ Subject subject.Kind }

// Activity is one of a Kind.
type Activity[S any] struct {
	Subject subject.Subject
	Place   match.Place
	Created time.Time
	// Revision rises with each Announce.
	Revision uint32
	State    S
}

// header is the stored form without the state.
func (a Activity[S]) header() storage.Activity {
	return storage.Activity{Key: a.Subject.Key(), Kind: string(a.Subject.Kind), Place: a.Place, Created: a.Created, Revision: a.Revision}
}

func decode[S any](stored storage.Activity, err error) (Activity[S], error) {
	if err != nil {
		return Activity[S]{}, err
	}
	a := Activity[S]{Subject: subject.FromKey(stored.Key), Place: stored.Place, Created: stored.Created, Revision: stored.Revision}
	err = json.Unmarshal(stored.State, &a.State)
	return a, err
}

// Begin saves a new activity as its channel's latest. The earlier one stays until it is deleted.
func (k Kind[S, E]) Begin(tx storage.Tx, place match.Place, now time.Time, state S) (Activity[S], error) {
	id, err := tx.NewID()
	if err != nil {
		return Activity[S]{}, err
	}
	a := Activity[S]{Subject: subject.Subject{Kind: k.Subject, ID: uint64(id)}, Place: place, Created: now, State: state}
	return a, errors.Join(a.Save(tx), tx.MakeLatest(a.header()))
}

// Get fails with storage.ErrNotFound if the activity is gone.
func (k Kind[S, E]) Get(tx storage.Tx, id uint64) (Activity[S], error) {
	return decode[S](tx.Activity(subject.Subject{Kind: k.Subject, ID: id}.Key()))
}

// IsLost reports whether an error means that an activity is gone, or has been set aside as damaged.
func IsLost(err error) bool {
	return errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged)
}

// Latest returns a channel's latest activity, or fails with storage.ErrNotFound.
func (k Kind[S, E]) Latest(tx storage.Tx, place match.Place) (Activity[S], error) {
	return decode[S](tx.LatestActivity(place, string(k.Subject)))
}

// InServer returns the latest of each channel of a place's server.
func (k Kind[S, E]) InServer(tx storage.Tx, place match.Place) ([]Activity[S], error) {
	stored, err := tx.LatestActivities(place, string(k.Subject))
	if err != nil {
		return nil, err
	}
	all := make([]Activity[S], len(stored))
	for i := range stored {
		if all[i], err = decode[S](stored[i], nil); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Save stores a change that its message does not show.
func (a Activity[S]) Save(tx storage.Tx) (err error) {
	stored := a.header()
	if stored.State, err = json.Marshal(a.State); err != nil {
		return err
	}
	return tx.PutActivity(stored)
}

// Announce stores a change that its message must show, and schedules the delivery.
func (a *Activity[S]) Announce(tx storage.Tx, due time.Time) error {
	a.Revision++
	return errors.Join(a.Save(tx), a.Schedule(tx, storage.Deliver, due))
}

// Repost saves the activity, and schedules a new message in place of one that the platform has lost.
func (a *Activity[S]) Repost(tx storage.Tx, now time.Time) error {
	old, err := tx.Display(a.Subject.Key())
	fresh := storage.Display{Language: old.Language, PadSize: old.PadSize, TextOnly: old.TextOnly, Parent: old.Parent}
	return errors.Join(err, tx.PutDisplay(a.Subject.Key(), fresh), a.Announce(tx, now))
}

// Schedule sets when a task on the activity is due, in place of an earlier time.
func (a Activity[S]) Schedule(tx storage.Tx, task storage.Task, due time.Time) error {
	return tx.Schedule(a.Subject.Job(task, a.Place.Platform, due))
}

// Delete removes the activity with its entries and its jobs. Its message stays as it is.
func (a Activity[S]) Delete(tx storage.Tx) error { return tx.DeleteActivity(a.header()) }

// Card returns a card to which the caller adds Compose and Manner.
func (a Activity[S]) Card() delivery.Card {
	nothing := func(storage.Tx, time.Time) error { return nil }
	return delivery.Card{
		Place: a.Place, Revision: a.Revision, Created: a.Created, Shared: true, Class: fair.Asked,
		Note: func(*storage.Display) {}, Attempted: nothing, Abandoned: nothing,
	}
}

// Entry returns a user's entry, or fails with storage.ErrNotFound.
func (Kind[S, E]) Entry(tx storage.Tx, a Activity[S], user string) (entry E, _ error) {
	stored, err := tx.Entry(a.header(), user)
	if err != nil {
		return entry, err
	}
	err = json.Unmarshal(stored.State, &entry)
	return entry, err
}

// Entries returns all entries, by user.
func (Kind[S, E]) Entries(tx storage.Tx, a Activity[S]) (map[string]E, error) {
	stored, err := tx.Entries(a.header())
	if err != nil {
		return nil, err
	}
	entries := make(map[string]E, len(stored))
	for _, s := range stored {
		var entry E
		if err := json.Unmarshal(s.State, &entry); err != nil {
			return nil, err
		}
		entries[s.User] = entry
	}
	return entries, nil
}

// PutEntry saves a user's entry.
func (Kind[S, E]) PutEntry(tx storage.Tx, a Activity[S], user string, entry E) error {
	state, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	return tx.PutEntry(a.header(), storage.Entry{User: user, State: state})
}

// DeleteEntry removes a user's entry, if they have one.
func (Kind[S, E]) DeleteEntry(tx storage.Tx, a Activity[S], user string) error {
	return tx.DeleteEntry(a.header(), user)
}
