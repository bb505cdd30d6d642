package service

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

var bob = match.Player{User: "bob"}

// played returns ann's match after a script of actions, such as "bob:accept ann:h8".
func played(t *testing.T, id match.ID, guest match.Player, script string, now time.Time) match.Match {
	t.Helper()
	m, err := match.New(match.Proposal{
		ID: id, Place: match.Place{Platform: "test", Server: "s", Channel: strconv.Itoa(int(id))},
		Host: ann, Guest: guest, Color: game.Black, Clock: time.Minute, Game: gametest.Play(t, game.Freestyle, ""),
	}, now)
	for step := range strings.FieldsSeq(script) {
		user, word, _ := strings.Cut(step, ":")
		action := match.Action{Verb: match.Verb(word), By: match.Player{User: user}}
		if point, notAPoint := game.ParsePoint(word, game.DefaultSize); notAPoint == nil {
			action.Verb, action.Point = match.Move, point
		}
		if err == nil {
			m, err = m.Apply(action, now)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestWhatWasNeverPlayedIsPrunedAndWhatWasPlayedNever(t *testing.T) {
	ai := match.Player{Level: "0s"}
	for _, c := range []struct {
		guest  match.Player
		script string
		kept   bool
	}{
		{bob, "ann:withdraw", false},
		{bob, "bob:decline", false},
		{match.Player{}, "", false},
		{bob, "bob:accept bob:resign", false},
		{ai, "ann:resign", false},
		{bob, "bob:accept ann:h8 bob:resign", true},
		{bob, "bob:accept ann:h8 bob:h9 bob:resign", true},
		{ai, "ann:h8 ann:resign", true},
		{ai, "ann:h8 ann:undo ann:resign", true},
	} {
		inBubble(t, func(r rig) {
			r.SetOnline("test", true)
			err := r.update(func(tx storage.Tx, now time.Time) error {
				live := played(t, 1, c.guest, "", now)
				if err := tx.PutMatch(live); err != nil {
					return err
				}
				_, err := r.Save(tx, played(t, 1, c.guest, c.script, now), now)
				return err
			})
			r.pass(time.Minute)
			r.pass(shortestKeep / 2)
			if _, early := r.load(1); err != nil || early != nil {
				t.Fatalf("%q: %v, %v", c.script, err, early)
			}
			r.pass(shortestKeep)
			if c.kept {
				r.pass(1000 * 24 * time.Hour)
			}
			if _, err := r.load(1); (err == nil) != c.kept {
				t.Errorf("%q: got %v", c.script, err)
			}
		})
	}
}

func TestWhatTheFirstReleaseLeftWithoutAJobIsPrunedToo(t *testing.T) {
	inBubble(t, func(r rig) {
		const challenges = 5
		rated := played(t, challenges+1, bob, "bob:accept bob:resign", r.Clock.Now())
		rated.Outcome, rated.BlackRating = match.Outcome{Winner: game.Black, Reason: match.Resigned}, match.RatingChange{Before: 1500, After: 1662}
		err := r.update(func(tx storage.Tx, now time.Time) (err error) {
			for id := range match.ID(challenges) {
				err = errors.Join(err, tx.PutMatch(played(t, id+1, bob, "ann:withdraw", now)))
			}
			return errors.Join(err, put(tx, rated))
		})
		r.Jobs.Backfill(t.Context())
		r.pass(shortestKeep)
		err = errors.Join(err, r.Store.View(func(tx storage.Tx) error {
			left, err := tx.Naming("test", "ann")
			if len(left) != 1 || left[0].ID != rated.ID {
				t.Errorf("%d matches are left", len(left))
			}
			return err
		}))
		if err != nil {
			t.Fatal(err)
		}
	})
}
