package service

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

func (r rig) order(event, moves string) (storage.Study, error) {
	return r.OrderReview(Event{"test", event}, fair.Owner{Server: "s", Member: "ann"}, gametest.Play(r, game.Freestyle, moves), func() error { return nil })
}

// watched orders a review, for a message on each of some platforms.
func (r rig) watched(platforms ...string) storage.Study {
	r.Helper()
	study, err := r.order("watched", "h8 h9")
	for _, platform := range platforms {
		err = errors.Join(err, r.Watch(study.ID(), storage.Watcher{Platform: platform, TextOnly: true}))
	}
	if err != nil {
		r.Fatal(err)
	}
	return study
}

// pass lets time go by in a jump, which unlike a sleep costs no pulses.
func (r rig) pass(d time.Duration) {
	r.Clock.Jump(d)
	synctest.Wait()
}

func TestAnOlderReviewIsKeptUntilItIsAskedForAndThenMadeAgain(t *testing.T) {
	inBubble(t, func(r rig) {
		old := storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 h9"), Review: json.RawMessage(`{"chances":[0,0,0]}`)}
		if err := r.Store.Update(func(tx storage.Tx) error { return tx.PutStudy(old) }); err != nil {
			t.Fatal(err)
		}
		r.pass(time.Hour)
		if asked := r.watched("test"); IsReviewed(asked) || !slices.Equal(asked.Review, old.Review) {
			t.Errorf("got %+v", asked)
		}
		r.expect("0s edit")
		if again, err := r.order("again", "h8 h9"); err != nil || !IsReviewed(again) || slices.Equal(again.Review, old.Review) {
			t.Errorf("got %+v, %v", again, err)
		}
	})
}

func TestAReviewForAPlatformThatIsNotAttachedWaitsWithoutAWrite(t *testing.T) {
	inBubble(t, func(r rig) {
		study := r.watched("test", "away")
		job := func() (job storage.Job) {
			synctest.Wait()
			_ = r.Store.View(func(tx storage.Tx) (err error) { job, err = tx.Job(storage.Review, study.ID()); return err })
			return job
		}
		before := job()
		r.expect("0s edit")
		if after := job(); before.Platform != "away" || after != before {
			t.Errorf("the job went from %+v to %+v", before, after)
		}
		r.Attach("away", r.channel)
		r.expect("0s edit", "1h0m0s edit")
		if left := job(); left != (storage.Job{}) {
			t.Errorf("%+v is left", left)
		}
	})
}

func TestAReviewThatCannotBeShownIsTriedLessAndLessAndThenLeft(t *testing.T) {
	inBubble(t, func(r rig) {
		r.channel.failures = slices.Repeat([]error{errors.New("down")}, 1000)
		study := r.watched("test")
		time.Sleep(time.Hour)
		synctest.Wait()
		if after, err := r.study(study.ID()); err != nil || len(after.Waiting) > 0 || len(r.channel.events) != mostFailures+1 {
			t.Errorf("%d tries left %+v, %v", len(r.channel.events), after.Waiting, err)
		}
	})
}

func TestAReviewThatIsRefusedStoresNothingAndOneThatIsMadeFreesItsPlace(t *testing.T) {
	inBubble(t, func(r rig) {
		var held []work.Reservation
		for {
			reservation, err := r.Work.ReserveReview(fair.Owner{Server: "s", Member: "ann"})
			if err != nil {
				break
			}
			held = append(held, reservation)
		}
		study, err := r.order("busy", "h8")
		if _, stored := r.study(study.ID()); !errors.Is(err, work.ErrBusy) || !errors.Is(stored, storage.ErrNotFound) {
			t.Errorf("got %v, and the store says %v", err, stored)
		}
		held[0].Cancel()
		for _, moves := range []string{"a1", "a2", "a3"} {
			if _, err := r.order(moves, moves); err != nil {
				t.Error(err)
			}
			synctest.Wait()
		}
	})
}

func TestAReviewIsDeletedOnceNobodyHasAskedForItForLong(t *testing.T) {
	inBubble(t, func(r rig) {
		study := r.watched()
		r.pass(studyLife - time.Hour)
		_, err := r.order("again", "h8 h9")
		r.pass(studyLife - time.Hour)
		if _, kept := r.study(study.ID()); err != nil || kept != nil {
			t.Errorf("got %v, %v", err, kept)
		}
		r.pass(time.Hour)
		if _, err := r.study(study.ID()); !errors.Is(err, storage.ErrNotFound) {
			t.Errorf("got %v", err)
		}
	})
}
