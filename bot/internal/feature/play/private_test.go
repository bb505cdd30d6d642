package play_test

import (
	"slices"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
)

// inPrivate runs a test after which nothing may have shown in public, then or later.
func inPrivate(t *testing.T, test func(*featuretest.World)) {
	t.Helper()
	featuretest.Run(t, func(w *featuretest.World) {
		withPads(w, 5)
		test(w)
		w.Pass(31 * 24 * time.Hour)
		for _, shown := range w.History() {
			if !shown.Private || shown.Ping != "" {
				t.Errorf("everyone saw: %v", shown)
			}
		}
	})
}

func TestAPrivateGameIsPlayedInOneWhisper(t *testing.T) {
	inPrivate(t, func(w *featuretest.World) {
		w.Ann.Admin = true
		w.Ann.Say("settings threads:on")
		board := w.Ann.Say("start private:true").Private("Your move")
		w.Ann.Press(board, "h8").Private("thinking")
		time.Sleep(time.Second)
		if reply := w.Latest(); reply.ID != board.ID || !reply.Says("Move 2", "Your move") || len(reply.Pad) != 5 {
			t.Fatalf("got %v", reply)
		}
		for _, label := range []string{"Map", "Back", "Undo"} {
			if answers := w.Ann.Press(w.Latest(), label).All; len(answers) != 1 || answers[0].ID != board.ID || answers[0].Pad == nil {
				t.Fatalf("%s gave %v", label, answers)
			}
		}
		typed := w.Ann.Say("move point:g7").Private("played g7")
		time.Sleep(time.Second)
		if reply := w.Latest(); reply.ID != typed.ID || !reply.Says("Move 2") || !slices.Equal(w.Deleted(), []string{board.ID}) {
			t.Errorf("got %v, and deleted %v", reply, w.Deleted())
		}
	})
}

func TestAPreviewOrAQuestionBecomesThePrivateBoard(t *testing.T) {
	inPrivate(t, func(w *featuretest.World) {
		w.Ann.Say("preferences confirm:on")
		board := w.Ann.Say("start private:true").Private()
		preview := w.Ann.Press(board, "h8").Private("Play h8?")
		w.Ann.Press(preview, preview.Buttons[0].Label).Private("played h8")
		time.Sleep(time.Second)
		if reply := w.Latest(); reply.ID != preview.ID || !reply.Says("Move 2") {
			t.Fatalf("got %v", reply)
		}
		question := w.Ann.Press(w.Ann.Press(w.Latest(), "More").Private(), "Resign").Private()
		final := w.Ann.Press(question, "Resign").Private("resigned", "Game 1")
		if final.ID != question.ID || !slices.Equal(w.Deleted(), []string{board.ID, preview.ID}) {
			t.Errorf("got %v, and deleted %v", final, w.Deleted())
		}
	})
}

func TestAPrivateBoardThatIsOutOfReachComesBack(t *testing.T) {
	inPrivate(t, func(w *featuretest.World) {
		thinking := w.Ann.Press(w.Ann.Say("start private:true").Private(), "h8").Private("thinking")
		w.ForgetWhispers()
		w.Pass(time.Hour)
		time.Sleep(time.Second)
		answers := w.Ann.Press(thinking, "g7")
		if len(answers.All) != 2 || answers.Private("Move 2", "Your move").ID != thinking.ID {
			t.Fatalf("got %v", answers.All)
		}
		w.ForgetWhispers()
		if answers := w.Ann.Say("board"); len(answers.All) != 1 {
			t.Fatalf("got %v", answers.All)
		}
		w.Ann.Press(w.Latest(), "Undo").Private("took back")
	})
}

func TestAPrivateBoardThatCannotBeEditedIsWhisperedAnew(t *testing.T) {
	inPrivate(t, func(w *featuretest.World) {
		board := w.Ann.Say("start private:true").Private()
		w.FailWith(chat.ErrGone)
		if answers := w.Ann.Press(board, "h8").All; len(answers) != 2 || answers[1].ID == board.ID || !answers[1].Says("played h8") {
			t.Errorf("got %v", answers)
		}
	})
}

// losePrivately leaves Ann with the final board of game 1.
func losePrivately(w *featuretest.World) featuretest.Shown {
	w.Ann.Press(w.Ann.Say("start private:true").Private(), "h8")
	time.Sleep(time.Second)
	return w.Ann.Press(w.Ann.Say("resign").Private(), "Resign").Private("Game 1")
}

func TestWhatFollowsAPrivateGameIsPrivate(t *testing.T) {
	inPrivate(t, func(w *featuretest.World) {
		final := losePrivately(w)
		w.Ann.Say("board").Private("resigned")
		w.Ann.Say("replay").Private("2 moves")
		w.Ann.Say("replay game:1").Private("2 moves")
		w.Ann.Say("export").Private("h8")
		w.Ann.Say("games").Private("Game 1")
		progress := w.Ann.Press(final, "Review").Private()
		time.Sleep(time.Minute)
		review := w.Latest()
		if review.ID != progress.ID || review.File == nil {
			t.Fatalf("got %v", review)
		}
		w.Ann.Say("review game:1").Private(review.String())
		w.Ann.Press(final, "Again").Private("Game 2")
		w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
		step := w.Ann.Press(review, review.Buttons[0].Label).Private()
		w.Ann.Press(step, "Retry from here").Private("Game 3")
	})
}

func TestARetryStaysPrivateAfterTheReviewedLossIsUndone(t *testing.T) {
	inPrivate(t, func(w *featuretest.World) {
		w.Ann.Say("start private:true difficulty:medium")
		lost := lose(w)
		progress := w.Ann.Press(lost, "Review").Private()
		time.Sleep(time.Minute)
		reviews := []featuretest.Shown{w.Latest(), w.Ann.Press(progress, "Refresh").Private(), w.Ann.Say("review").Private()}
		w.Ann.Press(lost, "Undo").Private("took back")
		for _, review := range reviews {
			w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
			step := w.Ann.Press(review, review.Buttons[0].Label).Private()
			w.Ann.Press(step, "Retry from here").Private("Private")
		}
	})
}

func TestNobodyElseFindsAPrivateGame(t *testing.T) {
	inPrivate(t, func(w *featuretest.World) {
		final := losePrivately(w)
		w.Bob.Say("board player:ann").Private("no game")
		own := w.Ann.Say("stats").Private("1 lost")
		if seen := w.Bob.Say("stats player:ann").Private(); seen.Says("lost") {
			t.Errorf("ann sees %v, and bob %v", own, seen)
		}
		live := w.Ann.Say("start private:true").Private("Game 2")
		w.Bob.Admin = true
		w.Bob.Say("board player:ann").Private("no game")
		for _, line := range []string{"export game:1", "export game:2", "review game:1", "replay game:1", "replay game:2", "abort game:2"} {
			w.Bob.Say(line).Private("There is no game")
		}
		w.Bob.Press(final, "Replay").Private("out of date")
		w.Bob.Press(live, "h8").Private("out of date")
		request := w.Bob.Request
		request.Command = "abort"
		if choices := w.Bot.Complete(w.Context(), request, "game"); len(choices) > 0 {
			t.Errorf("an admin is offered %v", choices)
		}
		if answers := w.Bob.Say("abort player:ann"); len(answers.All) != 1 || answers.Private("has been ended").File != nil {
			t.Errorf("an admin got %v", answers.All)
		}
		if told := w.Latest(); told.ID != live.ID || told.Pad != nil {
			t.Errorf("ann got %v", told)
		}
	})
}

func TestAPrivateGameIsRefusedWhereItCannotBe(t *testing.T) {
	inPrivate(t, func(w *featuretest.World) {
		w.Ann.Say("start private:true opponent:bob").Private("Only a game against the AI")
		w.Ann.Can.Whisper = false
		w.Ann.Say("start private:true").Private("Nothing can be kept private here")
		w.Ann.Say("board").Private("no game")
	})
}

func TestWhereAWhisperIsNoSecretThePrivateChatTakesTheGame(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		inGroup, alone := w.Ann, w.Ann
		inGroup.Can.Whisper, inGroup.Can.PadSize, inGroup.PrivateChannel = false, 8, "ann's"
		alone.Server, alone.Channel, alone.Can.SeatPeople = "", "ann's", false

		w.FailWith(chat.ErrForbidden) // she has not opened that chat yet
		inGroup.Say("start private:true size:9 color:white")
		time.Sleep(time.Second)
		w.FailWith(nil)
		if answers := alone.Say("board"); len(answers.All) != 1 || !answers.Public().Says("Move 1", "Your move") {
			t.Errorf("got %v", answers.All)
		}
		inGroup.Say("board").Private("in our private chat")
		alone.Say("move point:a1").Public()
		inGroup.Say("start private:true").Private("already have a game")
		for _, shown := range w.History() {
			if shown.Channel == inGroup.Channel && (shown.File != nil || len(shown.Buttons) != 1 || shown.Buttons[0].Opens != "board") {
				t.Errorf("the group got %+v", shown)
			}
		}
	})
}
