package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// shortestKeep leaves a finished match's last board time to go out, and to be used.
	shortestKeep = time.Hour
	// exhibitionLife is how long a finished exhibition can be reviewed and replayed.
	exhibitionLife = 7 * 24 * time.Hour
	// studyLife is how long a review is kept after it was last asked for.
	studyLife = 14 * 24 * time.Hour
	// pruneBatch is how many records one transaction of schedulePruning looks at.
	pruneBatch = 200
)

// keptUntil returns when a finished match is deleted, or the zero time if it is kept for good.
func keptUntil(m match.Match) time.Time {
	switch {
	case !m.WasPlayed():
		// One that lasted days may not be looked at for days, and cannot be piled up quickly.
		return m.Updated.Add(min(max(m.Updated.Sub(m.Created), shortestKeep), exhibitionLife))
	case m.IsExhibition():
		return m.Updated.Add(exhibitionLife)
	case isOrphan(m):
		return m.Updated.Add(shortestKeep)
	default:
		return time.Time{}
	}
}

// isOrphan reports whether a match is in nobody's history.
func isOrphan(m match.Match) bool { return m.Phase == match.Over && len(m.Users()) == 0 }

// pruneMatch deletes a finished match whose time is up, once its last board has gone out.
func pruneMatch(tx storage.Tx, m match.Match, now time.Time) error {
	if until := keptUntil(m); until.IsZero() || until.After(now) {
		return put(tx, m)
	}
	_, err := tx.Job(storage.Deliver, m.ID)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return tx.DeleteMatch(m)
	case err != nil:
		return err
	}
	return tx.Schedule(storage.Tick.On(m, now.Add(shortestKeep)))
}

func keepStudy(tx storage.Tx, id match.ID, now time.Time) error {
	return tx.Schedule(storage.Job{Task: storage.Prune, Match: id, Due: now.Add(studyLife)})
}

func (s *Service) pruneStudy(_ context.Context, id match.ID) error {
	return s.update(func(tx storage.Tx, now time.Time) error {
		job, err := tx.Job(storage.Prune, id)
		if err != nil || job.Due.After(now) { // it was asked for again just now
			return err
		}
		return tx.DeleteStudy(id)
	})
}

// schedulePruning gives their jobs to the dead challenges and the studies that
// were stored without one, as the first release stored them.
func (s *Service) schedulePruning(ctx context.Context) {
	challenges := s.scheduleMissing(ctx, storage.Tx.DeadChallenges, storage.Tick, func(tx storage.Tx, id match.ID, _ time.Time) error {
		m, err := tx.Match(id)
		if errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) {
			return nil
		}
		if err != nil {
			return err
		}
		return put(tx, m)
	})
	if err := errors.Join(challenges, s.scheduleMissing(ctx, storage.Tx.Studies, storage.Prune, keepStudy)); err != nil {
		s.Logger.Warn("old challenges and reviews will be pruned after the next start", "error", err)
	}
}

// scheduleMissing goes through a list in batches, and calls schedule for each subject that has no job of a task.
func (s *Service) scheduleMissing(
	ctx context.Context, list func(storage.Tx, storage.Cursor, int) ([]match.ID, storage.Cursor, error),
	task storage.Task, schedule func(storage.Tx, match.ID, time.Time) error,
) error {
	for cursor := storage.Cursor(""); ctx.Err() == nil; {
		var missing []match.ID
		var next storage.Cursor
		err := s.Store.View(func(tx storage.Tx) (err error) {
			missing, next, err = list(tx, cursor, pruneBatch)
			missing = slices.DeleteFunc(missing, func(id match.ID) bool {
				_, err := tx.Job(task, id)
				return !errors.Is(err, storage.ErrNotFound)
			})
			return err
		})
		if err == nil && len(missing) > 0 {
			err = s.update(func(tx storage.Tx, now time.Time) (err error) {
				for _, id := range missing {
					err = errors.Join(err, schedule(tx, id, now))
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
