package play_test

import (
	"reflect"
	"testing"
	"time"

	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func read[T any](w *featuretest.World, find func(storage.Tx) (T, error)) (found T) {
	w.Helper()
	if err := w.Store.View(func(tx storage.Tx) (err error) { found, err = find(tx); return err }); err != nil {
		w.Fatal(err)
	}
	return found
}

func annsGame(w *featuretest.World) match.Match {
	w.Helper()
	return read(w, func(tx storage.Tx) (match.Match, error) { return tx.Current(w.Ann.Place(), "ann") })
}

func annsStanding(w *featuretest.World) storage.Standing {
	w.Helper()
	return read(w, func(tx storage.Tx) (storage.Standing, error) { return tx.Standing(w.Ann.Place(), "ann") })
}

// lose has Ann scatter stones until the AI has won her game, and returns its last board.
func lose(w *featuretest.World) featuretest.Shown {
	w.Helper()
	time.Sleep(5 * time.Second) // on the simulated clock, for the AI's move
	for i := 0; !w.Latest().Says("wins with"); i++ {
		if point := (game.Point{Col: 2 * (i % 8), Row: 2 * (i / 8)}); annsGame(w).Game.At(point) == game.None {
			w.Ann.Say("move point:" + point.String())
			time.Sleep(5 * time.Second)
		}
	}
	return w.Latest()
}

func TestUndoTakesALossOutOfTheRecords(t *testing.T) {
	for _, level := range []string{"medium", "adaptive"} {
		featuretest.Run(t, func(w *featuretest.World) {
			w.Ann.Say("start difficulty:" + level)
			lose(w)
			once := annsStanding(w)
			w.Ann.Say("start difficulty:" + level)
			lost := lose(w)
			if twice := annsStanding(w); twice.AI[level].Losses != 2 {
				t.Fatalf("two losses are recorded as %+v", twice)
			}
			w.Bob.Press(lost, "Undo").Private("someone else's game")
			if board := w.Ann.Press(lost, "Undo").Public("took back", "Your move"); board.ID != lost.ID {
				t.Error("the board was posted anew")
			}
			moves := annsGame(w).Game.Len()
			w.Ann.Press(lost, "Undo").Private("out of date")
			if annsGame(w).Game.Len() != moves {
				t.Error("a second press took back more")
			}
			for range 2 { // the game no longer counts, so neither losing it again nor undoing that changes anything
				if got := annsStanding(w); !reflect.DeepEqual(got, once) {
					t.Errorf("%s: got %+v, want %+v", level, got, once)
				}
				if again := lose(w); !again.Says("Not in the records") {
					t.Errorf("got %v", again)
				}
				w.Ann.Say("undo").Public("took back")
			}
		})
	}
}

func TestUndoTakesBackALossFromAPosition(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start moves:b2,h8,b4,i8,b6,j8,g8,k8")
		w.Ann.Say("move point:a15")
		time.Sleep(5 * time.Second)
		w.Ann.Say("undo").Public("took back", "Move 8")
		w.Ann.Say("undo").Private("no move")
		w.Ann.Say("move point:l8").Public("played l8")
		if s := annsStanding(w); len(s.AI) > 0 {
			t.Errorf("got %+v", s)
		}
	})
}

func TestALossWaitsForTheGameThatWasBegunSince(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start difficulty:medium")
		lost := lose(w)
		challenge := w.Ann.Say("start opponent:bob").Public()
		w.Ann.Press(lost, "Undo").Private("Withdraw it first")
		w.Ann.Press(challenge, "Withdraw")
		w.Ann.Say("start difficulty:adaptive")
		w.Ann.Press(lost, "Undo").Private("another game")
		lose(w)
		if s := annsStanding(w); s.AI["medium"].Losses != 1 {
			t.Errorf("a refused undo left %+v", s)
		}
		w.Ann.Press(lost, "Undo").Public("took back", "Game 1")
		want := map[string]storage.Tally{"adaptive": {Losses: 1}}
		if s := annsStanding(w); !reflect.DeepEqual(s.AI, want) || s.Adaptive.Games != 1 {
			t.Errorf("got %+v", s)
		}
	})
}

func TestATypedUndoReopensOnlyTheLatestLoss(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("undo").Private("no game")
		w.Duel("", annWins)
		w.Bob.Say("undo").Private("no game")
		w.Ann.Say("start difficulty:medium")
		lose(w)
		elsewhere := w.Ann
		elsewhere.Channel = "other"
		elsewhere.Say("start")
		elsewhere.Say("move point:h8")
		w.Ann.Say("undo").Private("other")
		elsewhere.Press(elsewhere.Say("resign").Private(), "Resign")
		elsewhere.Say("undo").Private("cannot be taken back")
		w.Ann.Say("undo").Public("took back")
	})
}

func TestAReopenedGameTakesTypedMovesAndGetsAReviewOfItsOwn(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start difficulty:medium")
		lost := lose(w)
		w.Ann.Press(lost, "Review")
		first := read(w, func(tx storage.Tx) (match.Match, error) { return tx.Previous(w.Ann.Place(), "ann") })
		w.Ann.Say("puzzle")
		w.Ann.Say("undo").Public("took back")
		w.Ann.Press(lost, "Review").Private()
		w.Ann.Say("move point:o15").Public("played o15")
		w.Ann.Press(lose(w), "Review")
		second := read(w, func(tx storage.Tx) (match.Match, error) { return tx.Previous(w.Ann.Place(), "ann") })
		studies := read(w, func(tx storage.Tx) ([]match.ID, error) { ids, _, err := tx.Studies("", 10); return ids, err })
		if first.ID != second.ID || len(studies) != 2 {
			t.Errorf("games %d and %d have the reviews %v", first.ID, second.ID, studies)
		}
	})
}

func TestAPrivateLossIsReopenedInPrivate(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start difficulty:medium private:true")
		w.Ann.Press(lose(w), "Undo").Private("took back")
		lose(w)
		w.Ann.Say("undo").Private("took back")
		for _, shown := range w.History() {
			if !shown.Private {
				t.Errorf("the channel saw %v", shown)
			}
		}
	})
}
