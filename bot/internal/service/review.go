package service

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// progressInterval is well within a platform's limit on edits.
	progressInterval = 3 * time.Second
	// reservationLife frees the reservation of a review that another process has made.
	reservationLife = 2 * time.Minute
)

// IsReviewed reports whether a study has a review that today's engine would not better.
func IsReviewed(study storage.Study) bool {
	var stored struct {
		Version int `json:"version"`
	}
	return json.Unmarshal(study.Review, &stored) == nil && stored.Version >= coach.ReviewVersion
}

// OrderReview returns a game's study, and has it reviewed unless it IsReviewed or being reviewed. For that
// it first calls admit, and reserves the owner's time; it fails as admit or work.ReserveReview does.
func (s *Service) OrderReview(event Event, owner fair.Owner, g game.Game, admit func() error) (study storage.Study, err error) {
	id := storage.Study{Game: g}.ID()
	var needed bool
	find := func(tx storage.Tx) (err error) {
		study, needed, err = findStudy(tx, g)
		return err
	}
	if err := s.Store.View(find); err != nil {
		return study, err
	}
	withdraw := func() {}
	if needed {
		reservation, err := s.Work.ReserveReview(owner)
		if err != nil {
			return study, err
		}
		if err := admit(); err != nil {
			reservation.Cancel()
			return study, err
		}
		withdraw = s.reviewers.hold(id, reservation)
	}
	err = s.Update(event, func(tx storage.Tx, now time.Time) error {
		if err := errors.Join(find(tx), keepStudy(tx, id, now)); err != nil || !needed {
			return err
		}
		return errors.Join(tx.PutStudy(study), tx.Schedule(storage.Job{Task: storage.Review, Match: id, Due: now}))
	})
	if err != nil || IsReviewed(study) {
		withdraw()
	}
	return study, err
}

// findStudy returns a game's study, which may be new, and whether it needs a review that nobody has ordered.
func findStudy(tx storage.Tx, g game.Game) (_ storage.Study, needed bool, _ error) {
	fresh := storage.Study{Game: g}
	study, err := tx.Study(fresh.ID())
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return fresh, true, nil
	case err != nil || IsReviewed(study):
		return study, false, err
	}
	job, err := tx.Job(storage.Review, study.ID())
	if errors.Is(err, storage.ErrNotFound) {
		return study, true, nil
	}
	return study, job.Platform != "", err
}

func (s *Service) study(id match.ID) (study storage.Study, err error) {
	err = s.Store.View(func(tx storage.Tx) (err error) {
		study, err = tx.Study(id)
		return err
	})
	return study, err
}

// review judges a game, and passes the job on to the platforms whose messages wait for it.
func (s *Service) review(ctx context.Context, id match.ID) error {
	reservation := s.reviewers.take(id)
	defer reservation.Cancel()
	study, err := s.study(id)
	if err != nil {
		return err
	}
	if IsReviewed(study) {
		return s.changeStudy(id, 0, func(*storage.Study) {})
	}
	progress, stop := s.showProgress(ctx, study)
	defer stop()
	review, err := s.Work.Review(ctx, reservation, study.Game, progress)
	if err != nil {
		return errNotNow // shutting down, with the job still stored
	}
	result, err := json.Marshal(review)
	if err != nil {
		return err
	}
	stop() // or a late edit could cover the review
	return s.changeStudy(id, 0, func(study *storage.Study) { study.Review = result })
}

// showProgress edits the waiting messages now and then, beside the review, so that a slow platform holds no worker.
func (s *Service) showProgress(ctx context.Context, study storage.Study) (report func(done, total int), stop func()) {
	var percent atomic.Int32
	var editing sync.WaitGroup
	stopped := make(chan struct{})
	editing.Go(func() {
		for shown := int32(0); ; {
			select {
			case <-stopped:
				return
			case <-time.After(progressInterval):
			}
			if shown == percent.Load() {
				continue
			}
			shown = percent.Load()
			latest, _ := s.study(study.ID()) // nothing depends on progress, so failures do not matter
			for _, watcher := range latest.Waiting {
				_ = s.edit(ctx, watcher, viewFor(watcher).ReviewProgress(study, int(shown), 100))
			}
		}
	})
	report = func(done, total int) { percent.Store(int32(100 * done / total)) }
	return report, sync.OnceFunc(func() {
		close(stopped)
		editing.Wait()
	})
}

// reservations carries each review's owner from the request to the job, since a study names no player.
type reservations struct{ byStudy sync.Map }

// hold keeps a reservation until it is taken, withdrawn or old. A second one for the same study is cancelled.
func (r *reservations) hold(id match.ID, reservation work.Reservation) (withdraw func()) {
	withdraw = func() {
		if r.byStudy.CompareAndDelete(id, &reservation) {
			reservation.Cancel()
		}
	}
	if _, held := r.byStudy.LoadOrStore(id, &reservation); held {
		reservation.Cancel()
	}
	time.AfterFunc(reservationLife, withdraw)
	return withdraw
}

// take returns the zero Reservation for a review that was ordered before a restart, or in another process.
func (r *reservations) take(id match.ID) work.Reservation {
	if held, ok := r.byStudy.LoadAndDelete(id); ok {
		return *held.(*work.Reservation)
	}
	return work.Reservation{}
}
