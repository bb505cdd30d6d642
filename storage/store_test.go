package storage

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	pgtest "gomokubot/internal/standin/postgres"
)

var (
	noon    = time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)
	channel = match.Place{Platform: "discord", Server: "1", Channel: "2"}
	engine  = match.Player{Level: "easy"}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openAt(t testing.TB, path string) *Store {
	t.Helper()
	store, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

// onEach runs a test of the conformance suite on each back end.
func onEach(t *testing.T, test func(*testing.T, *Store)) {
	t.Helper()
	t.Parallel()
	t.Run("bbolt", func(t *testing.T) { test(t, fresh(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, openAt(t, pgtest.New(t))) })
}

func view[T any](t testing.TB, store *Store, read func(Tx) (T, error)) (value T) {
	t.Helper()
	err := store.View(func(tx Tx) (err error) {
		value, err = read(tx)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func fresh(t testing.TB) *Store { return openAt(t, filepath.Join(t.TempDir(), "games.db")) }

func update(t testing.TB, store *Store, write func(Tx) error) {
	t.Helper()
	if err := store.Update(write); err != nil {
		t.Fatal(err)
	}
}

func newMatch(t testing.TB, tx Tx, place match.Place, host string, guest match.Player, moves string) match.Match {
	t.Helper()
	return must(match.New(match.Proposal{
		ID: must(tx.NewID()), Place: place, Host: match.Player{User: host}, Guest: guest, Clock: time.Hour,
		Game: gametest.Play(t, game.Renju, moves),
	}, noon))
}

func after(m match.Match, user string, verb match.Verb) match.Match {
	return must(m.Apply(match.Action{Verb: verb, By: match.Player{User: user}}, noon))
}

func TestAPlayerHasOneSeatInAChannel(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		update(t, store, func(tx Tx) error {
			put := func(m match.Match, want error) {
				t.Helper()
				if err := tx.PutMatch(m); !errors.Is(err, want) {
					t.Errorf("got %v, want %v", err, want)
				}
			}
			challenge := newMatch(t, tx, channel, "ann", match.Player{User: "bob"}, "")
			put(challenge, nil)
			put(newMatch(t, tx, channel, "ann", engine, ""), ErrSeatTaken)
			put(newMatch(t, tx, match.Place{Platform: "discord", Server: "1", Channel: "3"}, "ann", engine, ""), nil)

			own := newMatch(t, tx, channel, "bob", engine, "h8 i9")
			own.Floor = 0 // bob has played, and so can lose
			put(own, nil) // a challenge does not tie up its target
			put(after(challenge, "bob", match.Accept), ErrSeatTaken)
			put(after(challenge, "bob", match.Decline), nil)
			if got := must(tx.Current(channel, "bob")); got.ID != own.ID {
				t.Errorf("declining moved bob to match %d", got.ID)
			}
			if _, err := tx.Previous(channel, "ann"); !errors.Is(err, ErrNotFound) {
				t.Errorf("a declined challenge counts as a game: %v", err)
			}

			put(after(own, "bob", match.Resign), nil)
			if _, err := tx.Current(channel, "bob"); !errors.Is(err, ErrNotFound) {
				t.Errorf("the seat outlives the game: %v", err)
			}
			if got := must(tx.Previous(channel, "bob")); got.Game.Len() != 2 || got.Outcome.Winner != game.White {
				t.Errorf("the archive has %+v", got)
			}
			return nil
		})
	})
}

func TestAFailedTransactionChangesNothing(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		refused := errors.New("refused")
		err := store.Update(func(tx Tx) error {
			return errors.Join(tx.PutMatch(newMatch(t, tx, channel, "ann", engine, "")), refused)
		})
		if !errors.Is(err, refused) {
			t.Fatal(err)
		}
		if err := store.View(func(tx Tx) error { _, err := tx.Current(channel, "ann"); return err }); !errors.Is(err, ErrNotFound) {
			t.Errorf("got %v", err)
		}
	})
}

func TestJobsComeInOrderAndOncePerMatch(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		update(t, store, func(tx Tx) error {
			at := func(task Task, id match.ID, minutes int) Job {
				return Job{task, "discord", id, noon.Add(time.Duration(minutes) * time.Minute)}
			}
			for _, job := range []Job{at(Think, 1, 1), at(Think, 2, 3), at(Tidy, 1, 0), at(Think, 3, 2), at(Think, 1, 4), at(Think, 4, 0)} {
				if err := tx.Schedule(job); err != nil {
					return err
				}
			}
			err := errors.Join(tx.Cancel(Think, 4), tx.Cancel(Deliver, 1))
			want := []Job{at(Think, 3, 2), at(Think, 2, 3), at(Think, 1, 4)}
			if got := must(tx.Jobs(Think, "discord", 10)); !slices.Equal(got, want) || !slices.Equal(must(tx.Jobs(Think, "discord", 2)), want[:2]) {
				t.Errorf("got %v, want %v", got, want)
			}
			if n := must(tx.CountDue(Think, "discord", want[1].Due)); n != 2 {
				t.Errorf("%d are due", n)
			}
			return err
		})
	})
}

func TestEventsAreRememberedForADayAndThenDropped(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		update(t, store, func(tx Tx) error {
			if !must(tx.NoteEvent("discord", "7", noon)) || !must(tx.NoteEvent("terminal", "7", noon)) {
				t.Error("a new event counts as a repeat")
			}
			if must(tx.NoteEvent("discord", "7", noon)) || must(tx.NoteEvent("discord", "7", noon.Add(23*time.Hour))) {
				t.Error("a repeat counts as new")
			}
			for hour := range 1000 {
				must(tx.NoteEvent("discord", "h"+strconv.Itoa(hour), noon.Add(time.Duration(hour)*time.Hour)))
			}
			kept, err := tx.records.count(eventBucket, everything)
			if kept < 24 || kept > 24+sweepSize {
				t.Errorf("%d hourly events are kept", kept)
			}
			return err
		})
	})
}

func TestABugInATransactionIsNotBlamedOnTheFile(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		err := store.Update(func(Tx) error { panic("a bug") })
		if err == nil || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "store_test.go") {
			t.Errorf("got %v", err)
		}
		update(t, store, func(Tx) error { return nil })
	})
}
