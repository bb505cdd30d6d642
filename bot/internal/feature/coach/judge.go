package coach

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// progressInterval is well within a platform's limit on edits.
	progressInterval = 3 * time.Second
	// reservationLife frees the reservation of a review that another process has made.
	reservationLife = 2 * time.Minute
)

// isReviewed reports whether a study has a review of the present coach.ReviewVersion, or a later one.
func isReviewed(study storage.Study) bool {
	var stored struct {
		Version int `json:"version"`
	}
	return json.Unmarshal(study.Review, &stored) == nil && stored.Version >= coach.ReviewVersion
}

func (r *reviewer) study(id match.ID) (study storage.Study, err error) {
	err = r.Store.View(func(tx storage.Tx) (err error) {
		study, err = tx.Study(id)
		return err
	})
	return study, err
}

// judge reviews a game, and passes the job on to the platforms whose messages wait for it.
func (r *reviewer) judge(ctx context.Context, job jobs.Job) error {
	id := job.Subject.Key()
	reservation := r.owners.take(id)
	defer reservation.Cancel()
	study, err := r.study(id)
	if err != nil {
		return err
	}
	if isReviewed(study) {
		return r.changeStudy(id, 0, func(*storage.Study) {})
	}
	progress, stop := r.showProgress(ctx, study)
	defer stop()
	review, err := r.Work.Review(ctx, reservation, study.Game, study.Dictated, progress)
	if err != nil {
		return jobs.ErrNotNow // shutting down, with the job still stored
	}
	result, err := json.Marshal(review)
	if err != nil {
		return err
	}
	stop() // or a late edit could cover the review
	return r.changeStudy(id, 0, func(study *storage.Study) { study.Review = result })
}

// showProgress edits the waiting messages now and then, beside the review, so that a slow platform holds no worker.
func (r *reviewer) showProgress(ctx context.Context, study storage.Study) (report func(done, total int), stop func()) {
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
			latest, _ := r.study(study.ID()) // nothing depends on progress, so failures do not matter
			for _, watcher := range latest.Waiting {
				_ = r.edit(ctx, watcher, viewFor(watcher).ReviewProgress(study, watcher.Private, int(shown), 100))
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
