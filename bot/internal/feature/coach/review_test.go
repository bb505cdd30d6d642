package coach_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/coach"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

const (
	review    = "review moves:h8h9"
	studyLife = 14 * 24 * time.Hour
)

func sample(t *testing.T) storage.Study {
	return storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 h9")}
}

func stored(w *featuretest.World) (study storage.Study, job storage.Job, err error) {
	err = w.Store.View(func(tx storage.Tx) (err error) {
		job, _ = tx.Job(storage.Review, sample(w.T).ID())
		study, err = tx.Study(sample(w.T).ID())
		return err
	})
	return study, job, err
}

// store saves a study as an earlier run left it. One that a message waits for has its job.
func store(w *featuretest.World, study storage.Study) {
	w.Helper()
	err := w.Store.Update(func(tx storage.Tx) error {
		if err := tx.PutStudy(study); err != nil || len(study.Waiting) == 0 {
			return err
		}
		return tx.Schedule(subject.OfStudy(study).Job(storage.Review, "", w.Clock.Now()))
	})
	if err != nil {
		w.Fatal(err)
	}
	synctest.Wait()
}

func TestAnOlderReviewOpensAndIsMadeAgainWhenItIsAskedFor(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		old := sample(t)
		old.Review = json.RawMessage(`{"chances":[0,0,0]}`)
		store(w, old)
		next := view.Control{Intent: view.ReviewStep, Subject: subject.OfStudy(old), Arg: "1"}
		w.Ann.Press(featuretest.Shown{Message: chat.Message{Buttons: []chat.Button{{Label: "Next", Data: next.Encode()}}}}, "Next").Private("black 0%")

		progress := w.Ann.Say(review).Public("Reviewing")
		if card := w.Latest(); card.ID != progress.ID || !card.Says("Winning chances") || card.Says("black 0%") {
			t.Errorf("got %v", card)
		}
		if again, _, err := stored(w); err != nil || bytes.Equal(again.Review, old.Review) {
			t.Errorf("got %s, %v", again.Review, err)
		}
		w.Bob.Say(review).Public("Winning chances")
	})
}

func TestAReviewForAPlatformThatIsNotAttachedWaitsWithoutAWrite(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		study := sample(t)
		study.Waiting = []storage.Watcher{{Platform: featuretest.Platform}, {Platform: "away"}}
		store(w, study)
		_, before, _ := stored(w)
		time.Sleep(time.Minute)
		if _, after, err := stored(w); err != nil || before.Platform != "away" || after != before || len(w.History()) != 1 {
			t.Errorf("the job went from %+v to %+v, with %v shown: %v", before, after, w.History(), err)
		}
		w.Bot.Attach("away", w.Chat)
		synctest.Wait()
		if _, left, _ := stored(w); left != (storage.Job{}) || len(w.History()) != 2 {
			t.Errorf("%+v is left, with %v shown", left, w.History())
		}
	})
}

func TestAReviewThatCannotBeShownIsTriedLessAndLessAndThenLeft(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.FailWith(errors.New("down"))
		study := sample(t)
		study.Waiting = []storage.Watcher{{Platform: featuretest.Platform, TextOnly: true}}
		store(w, study)
		time.Sleep(time.Hour)
		synctest.Wait()
		if after, _, err := stored(w); err != nil || len(after.Waiting) > 0 || len(w.History()) != 16 {
			t.Errorf("%d tries left %+v, %v", len(w.History()), after.Waiting, err)
		}
	})
}

func TestEachReviewFreesItsPlaceAndOnePastTheHoursNumberStoresNothing(t *testing.T) {
	defer func(was int) { *coach.ReviewsAnHour = was }(*coach.ReviewsAnHour)
	*coach.ReviewsAnHour = 3
	featuretest.Run(t, func(w *featuretest.World) {
		for _, p := range gametest.Play(t, game.Freestyle, "").Legal()[:3] {
			w.Ann.Say("review moves:" + p.String()).Public("Reviewing")
		}
		w.Ann.Say(review).Private("as I allow in an hour")
		if _, _, err := stored(w); !errors.Is(err, storage.ErrNotFound) {
			t.Errorf("the store says %v", err)
		}
		w.Ann.Say("review moves:a1").Public("Winning chances")
		w.Bob.Say(review).Public("Reviewing")
	})
}

func TestAReviewIsDeletedOnceNobodyHasAskedForItForLong(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say(review)
		w.Pass(studyLife - time.Hour)
		card := w.Ann.Say(review).Public("Winning chances")
		w.Pass(studyLife - time.Hour)
		w.Ann.Press(card, "Previous").Private("Winning chances")
		w.Pass(time.Hour)
		if _, _, err := stored(w); !errors.Is(err, storage.ErrNotFound) {
			t.Errorf("got %v", err)
		}
	})
}

func TestARecordThatEndsInAFoulIsLostByTheSideThatFouled(t *testing.T) {
	const legal = "review rule:renju moves:g8a1i8a3h7a5h9a7"
	featuretest.Run(t, func(w *featuretest.World) {
		card := func(command string) featuretest.Shown {
			w.Ann.Say(command)
			return w.Ann.Say(command).Public("Winning chances")
		}
		fouled := card(legal + "h8")
		if first, _, _ := strings.Cut(fouled.String(), "\n"); !strings.Contains(first, "The move that lost: ❓ 9. h8 (black) is forbidden") {
			t.Errorf("got %v", fouled)
		}
		if mistake := w.Ann.Press(fouled, "Next mistake").Private("(white)"); mistake.Says("move that lost") {
			t.Errorf("got %v", mistake)
		}
		w.Ann.Press(fouled, "Retry from here").Public("Move 8", "Your move, ann (black)")
		if unfinished := card(legal); !unfinished.Says("lost on the board", "(white)") || unfinished.Says("forbidden") {
			t.Errorf("without the foul: %v", unfinished)
		}
	})
}
