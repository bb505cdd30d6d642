package jobs

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gomokubot/bot/internal/subject"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	pgtest "gomokubot/internal/standin/postgres"
	"gomokubot/storage"
)

func newScheduler(t *testing.T, path string) *Scheduler {
	t.Helper()
	store, err := storage.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return NewScheduler(store, nil, slog.New(slog.DiscardHandler))
}

func TestAJobThatAnotherProcessHasPutOffIsNotDone(t *testing.T) {
	s := newScheduler(t, pgtest.New(t))
	err := s.store.Update(func(tx storage.Tx) error {
		return tx.Schedule(subject.OfMatch(1).Job("any", "test", time.Now().Add(time.Hour)))
	})
	l := &lane{Kind: Kind{Task: "any", Work: func(context.Context, Job) error { return errors.New("done early") }}, platform: "test"}
	if err = errors.Join(err, s.attempt(t.Context(), l, 1)); !errors.Is(err, storage.ErrClaimed) {
		t.Errorf("got %v", err)
	}
}

func TestABackfillReachesEverySubjectThatLacksTheJobAndNoOther(t *testing.T) {
	s := newScheduler(t, filepath.Join(t.TempDir(), "games.db"))
	var lacking, given []match.ID
	err := s.store.Update(func(tx storage.Tx) (err error) {
		for i, p := range gametest.Play(t, game.Freestyle, "").Legal()[:backfillBatch+20] {
			study := storage.Study{Game: gametest.Play(t, game.Freestyle, p.String())}
			if err = errors.Join(err, tx.PutStudy(study)); i%10 == 0 {
				err = errors.Join(err, tx.Schedule(subject.OfStudy(study).Job("any", "", time.Now())))
			} else {
				lacking = append(lacking, study.ID())
			}
		}
		return err
	})
	s.Register(Kind{Task: "any", Backfill: &Backfill{List: storage.Tx.Studies, Schedule: func(_ storage.Tx, key match.ID, _ time.Time) error {
		given = append(given, key)
		return nil
	}}})
	s.Backfill(t.Context())
	if slices.Sort(lacking); err != nil || !slices.Equal(given, lacking) {
		t.Errorf("%d of %d got the job: %v", len(given), len(lacking), err)
	}
}
