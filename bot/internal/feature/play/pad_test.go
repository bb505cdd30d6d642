package play_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
)

// withPad gives Ann and Bob a platform with a pad.
func withPad(w *featuretest.World, side int) { w.Ann.Can.PadSize, w.Bob.Can.PadSize = side, side }

func labels(buttons []chat.Button) string {
	var all []string
	for _, b := range buttons {
		all = append(all, b.Label)
	}
	return strings.Join(all, " ")
}

func padOf(s featuretest.Shown) string {
	var rows []string
	for _, row := range s.Pad {
		rows = append(rows, labels(row))
	}
	return strings.Join(rows, " / ")
}

func wantPad(w *featuretest.World, s featuretest.Shown, want string) {
	w.Helper()
	if got := padOf(s); got != want {
		w.Errorf("the pad is\n%s, want\n%s", got, want)
	}
}

func TestThePadStaysUntilAStoneReachesItsBorder(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPad(w, 5)
		const before = "f10 g10 h10 i10 j10 / f9 g9 h9 ⚪ j9 / f8 g8 ⚫ i8 j8 / f7 ⚫ h7 i7 j7 / f6 g6 h6 i6 j6"
		board := w.Duel("", "h8 i9 g7")
		wantPad(w, board, before)
		board = w.Bob.Press(board, "j10").Public("white played j10")
		wantPad(w, board, "g11 h11 i11 j11 k11 / g10 h10 i10 ⚪ k10 / g9 h9 ⚪ j9 k9 / g8 ⚫ i8 j8 k8 / ⚫ h7 i7 j7 k7")
		wantPad(w, w.Ann.Press(w.Bob.Press(board, "Undo").Public(), "Accept").Public(), before)
	})
}

func TestATapThatCannotBePlayedGetsAPrivateReasonAndChangesNothing(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPad(w, 5)
		old := w.Duel("rule:renju", "g8 g7 i8 i7 h7 g9 h9")
		board := w.Bob.Press(old, "i9").Public()
		for reason, answers := range map[string]featuretest.Answers{
			"is taken":            w.Ann.Press(board, "⚪"),
			"double three":        w.Ann.Press(board, "🚫"),
			"not your turn":       w.Bob.Press(board, "j10"),
			"someone else's game": w.Member("eve").Press(board, "j10"),
			"out of date":         w.Ann.Press(old, "j10"),
		} {
			if answers.Private(reason); len(answers.All) != 1 {
				t.Errorf("%s: got %v", reason, answers.All)
			}
		}
		w.Ann.Press(board, "j10").Public("Move 9: black played j10")
	})
}

func TestPanningSpoilsNobodysTap(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPad(w, 5)
		board := w.Duel("", "h8")
		w.Ann.Press(board, "Map").Private("not your turn")
		regions := w.Bob.Press(board, "Map").Public()
		wantPad(w, regions, "a11–e15 f11–j15 k11–o15 / a6–e10 f6–j10 k6–o10 / a1–e5 f1–j5 k1–o5")
		wantPad(w, w.Bob.Press(regions, "Back").Public(), padOf(board))
		corner := w.Bob.Press(regions, "a1–e5").Public()
		// Ann's offer redraws the board under Bob's finger, and his tap still plays what he saw.
		w.Ann.Press(w.Ann.Press(corner, "More").Private(), "Offer draw").Public("offers a draw")
		w.Bob.Press(corner, "b2").Public("white played b2")
	})
}

func TestAnOffersAnswersShowBesideThePadAndTheRestIsBehindMore(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPad(w, 5)
		board := w.Duel("", "h8 h9")
		more := w.Bob.Press(board, "More").Private()
		w.Ann.Press(board, "i8") // It does not outdate what Bob has opened.
		offer := w.Bob.Press(more, "Offer draw").Public("bob offers a draw")
		if got := labels(board.Buttons) + ", " + labels(offer.Buttons); got != "Map Undo More, Map Accept Decline More" {
			t.Errorf("got %s", got)
		}
		w.Member("eve").Press(offer, "More").Private("someone else's game")
		more = w.Ann.Press(offer, "More").Private()
		question := w.Ann.Press(more, "Resign").Private("counts as a loss")
		if question.ID != more.ID {
			t.Error("the question is a second message")
		}
		if final := w.Ann.Press(question, "Resign").Public("ann resigned"); final.Pad != nil {
			t.Errorf("a finished game has the pad %s", padOf(final))
		}
	})
}

func TestThePadStaysWhileTheAIThinks(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPad(w, 8)
		thinking := w.Ann.Press(w.Ann.Say("start").Public(), "h8").Public("thinking")
		w.Ann.Press(thinking, "e5").Private("not your turn")
		time.Sleep(time.Second)
		if answer := w.Latest(); len(thinking.Pad) != 8 || len(answer.Pad) != 8 || !strings.Contains(padOf(answer), "⚪") {
			t.Errorf("got %s, and then %s", padOf(thinking), padOf(answer))
		}
	})
}

func TestAPreviewHasAPadOnWhichASecondTapPlays(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPad(w, 5)
		w.Ann.Say("preferences confirm:on")
		first := w.Ann.Press(w.Duel("", ""), "h8").Private("Play h8?")
		second := w.Ann.Press(first, "i9").Private("Play i9?")
		if second.ID != first.ID {
			t.Error("the preview is a second message")
		}
		w.Ann.Press(second, "i9").Public("Move 1: black played i9")
	})
}

func TestAnOpeningsPadOffersOnlyItsZone(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPad(w, 5)
		board := w.Duel("opening:center", "")
		wantPad(w, board, "· · · · · / · · · · · / · · h8 · · / · · · · · / · · · · ·")
		w.Ann.Press(board, "·").Private("goes on the center")
		w.Ann.Press(board, "h8").Public("played h8")
	})
}

func TestEachPlayerMovesWithTheControlsThatTheyPrefer(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPad(w, 5)
		w.Bob.Say("preferences controls:menus")
		menus := w.Duel("", "h8")
		pad := w.Bob.Press(menus, "h9").Public()
		if menus.Pad != nil || len(menus.Menus) != 2 || !slices.Contains(strings.Fields(labels(menus.Buttons)), "Resign") || pad.Pad == nil {
			t.Errorf("Bob got %+v, and Ann %+v", menus.Message, pad.Message)
		}
	})
}
