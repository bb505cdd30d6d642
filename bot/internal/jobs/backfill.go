package jobs

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// backfillBatch is how many subjects one transaction looks at.
const backfillBatch = 200

// Backfill gives a kind of job to the subjects that lack it.
type Backfill struct {
	// List returns up to a number of the keys of subjects that should have the job.
	List     func(storage.Tx, storage.Cursor, int) ([]match.ID, storage.Cursor, error)
	Schedule func(tx storage.Tx, key match.ID, now time.Time) error
}

// Backfill goes through each kind's Backfill once. Run does so too.
func (s *Scheduler) Backfill(ctx context.Context) {
	for _, kind := range s.kinds {
		if kind.Backfill == nil {
			continue
		}
		if err := s.backfill(ctx, kind); err != nil {
			s.logger.Warn("some older records will get their jobs after the next start", "task", kind.Task, "error", err)
		}
	}
}

func (s *Scheduler) backfill(ctx context.Context, kind Kind) error {
	for cursor := storage.Cursor(""); ctx.Err() == nil; {
		var missing []match.ID
		var next storage.Cursor
		err := s.store.View(func(tx storage.Tx) (err error) {
			missing, next, err = kind.Backfill.List(tx, cursor, backfillBatch)
			missing = slices.DeleteFunc(missing, func(key match.ID) bool {
				_, err := tx.Job(kind.Task, key)
				return !errors.Is(err, storage.ErrNotFound)
			})
			return err
		})
		if err == nil && len(missing) > 0 {
			err = s.store.Update(func(tx storage.Tx) (err error) {
				for _, key := range missing {
					err = errors.Join(err, kind.Backfill.Schedule(tx, key, s.clock.Now()))
				}
				return err
			})
		}
		if err != nil || next == "" {
			return err
		}
		cursor = next
	}
	return nil
}
