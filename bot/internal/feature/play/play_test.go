package play_test

import (
	"testing"
	"time"

	"gomokubot/bot/internal/feature/featuretest"
)

const annWins = "h8 a1 i8 a3 j8 a5 k8 a7 l8"

func TestTheAIAnswersAfterItsDelayAndUndoTakesBothMovesBack(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("start difficulty:medium").Public("AI (medium)", "Your move")
		thinking := w.Ann.Press(board, "h8").Public("thinking")
		time.Sleep(time.Second)
		if reply := w.Latest(); reply.ID != thinking.ID || !reply.Says("Move 2", "Your move") {
			t.Errorf("got %v", reply)
		}
		w.Ann.Press(board, "h9").Private("out of date")
		if undone := w.Ann.Say("undo").Public("took back"); undone.Says("Move") {
			t.Errorf("got %v", undone)
		}
	})
}

func TestMembersTakeTurns(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Duel("", "h8")
		w.Ann.Say("move point:h9").Private("not your turn")
		w.Member("eve").Press(board, "h9").Private("someone else's game")
		w.Bob.Say("move point:h8").Private("is taken")
		w.Bob.Say("move point:z9").Private("off the board")
		w.Bob.Press(w.Bob.Press(board, "a").Public(), "a1").Public("white played a1")
	})
}

func TestAnOfferNeedsTheOthersAnswerAndResigningAConfirmation(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 h9")
		offer := w.Ann.Say("offer-draw").Public("offers a draw")
		w.Ann.Press(offer, "Accept").Private("for your opponent")
		w.Bob.Press(offer, "Decline").Public("declined the draw")
		w.Ann.Press(w.Ann.Say("resign").Private("counts as a loss"), "Keep playing").Private("goes on")
		answers := w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
		answers.Private("You resigned")
		answers.Public("ann resigned")
	})
}

func TestARematchSwapsTheColorsAndBeginsWhenBothHaveAsked(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		final := w.Duel("", annWins)
		w.Ann.Press(final, "Rematch").Public("wants a rematch")
		w.Bob.Press(final, "Rematch").Public("⚫ bob", "Your move, bob")
	})
}

func TestAPlaceWithoutOthersOffersOnlyTheAI(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		alone := w.Ann
		alone.Server, alone.Can.SeatPeople = "", false
		alone.Say("find").Private("Only the AI")
		alone.Say("start opponent:bob").Private("Only the AI")
		w.Ann.Say("find rule:renju").Public("Anyone can accept")
		w.Bob.Say("find").Public("accepted", "Renju")
	})
}

func TestAPlaceThatTakesNoFilesGetsATextBoard(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Bob.Can.Attach = false
		if picture, text := w.Ann.Say("start").Public(), w.Bob.Say("start").Public("X is black"); picture.File == nil || text.File != nil {
			t.Errorf("got the files %v and %v", picture.File, text.File)
		}
	})
}

func TestAPointThatRepliesToABoardIsForThatGame(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		old := w.Duel("", "")
		w.Ann.Say("move point:h8")
		w.Bob.Say("move point:h9")
		replying := w.Ann
		replying.Channel, replying.Quoted = "other", old.Menus[0].Data
		replying.Say("move point:i8").Public("is on in")
		w.Bob.Say("board").Public("black played i8")
	})
}

func TestARepeatedRequestActsOnce(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 h9")
		w.Ann.ID = "twice"
		w.Ann.Say("move point:i8").Public("played i8")
		w.Bob.Say("move point:i9")
		if again := w.Ann.Say("move point:j8"); len(again.All) > 0 {
			t.Errorf("got %v", again.All)
		}
	})
}

func TestAnExhibitionPlaysOnUntilItsOwnerStopsIt(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("exhibition black:easy").Public("AI (easy)", "AI (medium)")
		w.Ann.Say("exhibition black:adaptive").Private("not a valid black")
		time.Sleep(8 * time.Second)
		w.Bob.Press(board, "Stop").Private("Only whoever started")
		w.Ann.Press(board, "Stop").Public("Move 3", "stopped")
	})
}
