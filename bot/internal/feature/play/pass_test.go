package play_test

import (
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/feature/featuretest"
)

func TestTwoPassesInARowDraw(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PadSize, w.Bob.Can.PadSize = 5, 5
		w.Duel("rule:renju", "h8 h9 i9")
		w.Bob.Say("pass").Public("Renju · Kagetsu", "Move 4: white passed. Another pass draws.", "Your move, ann")
		w.Ann.Say("move point:a1")
		board := w.Bob.Say("move point:--").Public("Move 6: white passed")
		w.Ann.Press(w.Ann.Press(board, "More").Private(), "Pass").Public("draw", "both players passed", "Ratings")
		w.Ann.Say("stats").Private("1 drawn")
	})
}

func TestAPassIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ options, moves, want string }{
		{"", "h8 h9 i9 a1", "Only renju"}, {"rule:renju", "h8 h9", "first three moves"}, {"rule:renju", "h8 h9 i9", "not your turn"},
	} {
		featuretest.Run(t, func(w *featuretest.World) {
			board := w.Duel(c.options, c.moves)
			w.Ann.Say("pass").Private(c.want)
			if again := w.Ann.Say("board").Public(); again.String() != board.String() {
				t.Errorf("%v became %v", board, again)
			}
		})
	}
}

func TestTheAIAnswersAPassAndUndoTakesItBack(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start rule:renju moves:h8h9i9a1")
		w.Ann.Say("pass")
		time.Sleep(2 * time.Second)
		if got := w.Latest(); !got.Says("Move 6: white played", "Your move") {
			t.Errorf("got %v", got)
		}
		w.Ann.Say("undo").Public("Move 4, a1, is now the last")
	})
}

func TestAGameWithAPassIsExportedAsSGFInPlaceOfPSQ(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("rule:renju", "h8 h9 i9")
		w.Bob.Say("pass")
		w.Ann.Say("move point:a1")
		w.Ann.Say("export").Private("h8 h9 i9 -- a1")
		file := w.Ann.Say("export format:psq").Private("cannot hold a pass").File
		if file == nil || file.Name != "gomoku-1.sgf" || !strings.Contains(string(file.Data), ";W[];B[ao]") {
			t.Errorf("got %+v", file)
		}
	})
}
