package coach_test

import (
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/feature/coach"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/work"
	"gomokubot/storage"
)

// stopped returns the feature alone, with no job running.
func stopped(t *testing.T) *command.Env {
	t.Helper()
	store, err := storage.Open(filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	env := &command.Env{Service: service.New(service.Options{Store: store, Work: work.New(work.Options{}), Logger: slog.New(slog.DiscardHandler)})}
	feature := coach.New(env)
	env.Table = command.NewTable([]command.Feature{feature})
	env.Jobs.Register(feature.Jobs...)
	return env
}

func TestAReviewThatTheFirstReleaseStoredIsPrunedToo(t *testing.T) {
	env := stopped(t)
	err := env.Store.Update(func(tx storage.Tx) error { return tx.PutStudy(sample(t)) })
	env.Jobs.Backfill(t.Context())
	var job storage.Job
	err = errors.Join(err, env.Store.View(func(tx storage.Tx) (err error) {
		job, err = tx.Job(storage.Prune, sample(t).ID())
		return err
	}))
	if err != nil || time.Until(job.Due).Round(time.Hour) != studyLife {
		t.Errorf("got %+v, %v", job, err)
	}
}

func TestAReviewThatIsToldBusyStoresNothing(t *testing.T) {
	env := stopped(t)
	request := chat.Request{ID: "1", Platform: "test", User: "ann", Command: "review", Options: map[string]string{"moves": "h8h9"}}
	for full := error(nil); full == nil; {
		_, full = env.Work.ReserveReview(request.Owner())
	}
	refused := env.Table.Run(t.Context(), command.NewCall(env, request, nil))
	stored := env.Store.View(func(tx storage.Tx) error {
		_, err := tx.Study(sample(t).ID())
		return err
	})
	if !errors.Is(refused, work.ErrBusy) || !errors.Is(stored, storage.ErrNotFound) {
		t.Errorf("got %v, and the store says %v", refused, stored)
	}
}
