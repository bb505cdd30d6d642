package coach_test

import (
	"regexp"
	"slices"
	"testing"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
)

func TestAHintCanBePlayedAndKeepsTheGameOutOfTheStats(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		hint := w.Ann.Press(w.Ann.Say("start").Public(), "Hint").Private("💡 h8")
		w.Ann.Press(hint, "Play h8").Public("black played h8")
		w.Ann.Press(w.Ann.Say("resign").Private(), "Resign").Public("Not in the records")
	})
}

func TestATypedPointGoesToThePuzzleUntilAGameBeginsThere(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		puzzle := w.Ann.Say("puzzle difficulty:easy").Private("Force a win")
		if refusal := w.Ann.Say("move point:z1").Private("off the board"); refusal.ID == puzzle.ID {
			t.Error("a typed point replaced the puzzle")
		}
		solution := w.Ann.Press(puzzle, "Solution").Private("The win starts with")
		w.Ann.Press(puzzle, "Solution").Private("moved on")
		w.Ann.Press(solution, "Try again").Private("Force a win")
		first := regexp.MustCompile(`starts with (\w+)`).FindStringSubmatch(solution.String())[1]
		w.Ann.Say("move point:" + first).Private(first + " keeps the win")

		w.Ann.Say("start")
		w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
		w.Ann.Say("move point:a1").Private("no game going")
	})
}

func TestAReplayIsPublicForACommandAndPrivateForAButton(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		final := w.Duel("", "h8 a1 i8 a3 j8 a5 k8 a7 l8")
		for _, replay := range []featuretest.Shown{w.Ann.Say("replay").Public("9 moves"), w.Member("eve").Press(final, "Replay").Private("9 moves")} {
			if replay.File == nil || replay.File.Name != "replay.gif" {
				t.Errorf("got %+v", replay.File)
			}
		}
	})
}

func TestNobodyPostsAReviewOfAGameThatIsGoingOnHere(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 i9 g7 j10 f6")
		w.Member("eve").Say("review moves:h8i9g7j10f6").Private("too close to game 1,")
	})
}

func TestAPuzzleIsSolvedOnThePad(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PadSize = 5
		solution := w.Ann.Press(w.Ann.Say("puzzle difficulty:easy").Private(), "Solution").Private()
		first := regexp.MustCompile(`starts with (\w+)`).FindStringSubmatch(solution.String())[1]
		puzzle := w.Ann.Press(solution, "Try again").Private("Force a win")
		regions := w.Ann.Press(puzzle, "Map").Private()
		for _, region := range slices.Concat(regions.Pad...) {
			page := w.Ann.Press(regions, region.Label).Private()
			if slices.ContainsFunc(slices.Concat(page.Pad...), func(key chat.Button) bool { return key.Label == first }) {
				if next := w.Ann.Press(page, first).Private(first + " keeps the win"); next.ID != regions.ID || len(next.Pad) != 5 {
					t.Errorf("got %+v", next)
				}
				return
			}
		}
		t.Errorf("%s is in no region", first)
	})
}
