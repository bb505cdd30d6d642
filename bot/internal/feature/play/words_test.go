package play_test

import (
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game"
)

func TestABoardHasAHeadingAndTwoLines(t *testing.T) {
	const duel = "⚫ ann · ⚪ bob · Freestyle · Game 1\n"
	for want, play := range map[string]func(*featuretest.World){
		"⚫ ann · ⚪ AI (medium) · Renju, 9×9 · Game 1\nFive in a row wins, but black may not make a double three, a double four, or six or more.\nYour move, ann (black). Pick a point below, or use move.": func(w *featuretest.World) {
			w.Ann.Say("start difficulty:medium rule:renju size:9")
		},
		"⚫ ann · ⚪ AI (medium) · Freestyle · Game 1\nMove 10: the AI answered o13 with a5. AI (medium) wins with five in a row, a1 to a5.\nNot in the records": func(w *featuretest.World) {
			w.Ann.Say("start difficulty:medium moves:a6a1o1a2o5a3o9a4")
			w.Ann.Say("move point:o13")
		},
		duel + "Move 2: white played j7.\nYour move, ann (black).": func(w *featuretest.World) { w.Duel("clock:1d", "h8 j7") },
		duel + "Move 2: white played j7. bob offers a draw.\nann, accept, decline, or make your move.": func(w *featuretest.World) {
			w.Duel("clock:1d", "h8 j7")
			w.Bob.Say("offer-draw")
		},
		duel + "Move 2: white played j7. ann asks to take back the last 2 moves.\nbob, do you accept? ann is still to move.": func(w *featuretest.World) {
			w.Duel("clock:1d", "h8 j7")
			w.Ann.Say("undo")
		},
		duel + "ann agreed to the undo. Move 1, h8, is now the last.\nYour move, bob (white).": func(w *featuretest.World) {
			w.Duel("clock:1d", "h8 j7")
			w.Ann.Press(w.Bob.Say("undo").Public(), "Accept")
		},
		duel + "Move 9: black played l8. 🏆 ann wins with five in a row, h8 to l8.\nRatings (? is provisional): ann 1500": func(w *featuretest.World) { w.Duel("clock:1d", annWins) },
		duel + "Move 11: black played j8. 🏆 ann wins with 6 in a row, g8 to l8.\nRatings (? is provisional): ann 1500": func(w *featuretest.World) {
			w.Duel("clock:1d", "h8 a1 i8 a3 g8 a5 k8 a7 l8 a9 j8")
		},
		"ann opens · bob picks a side · Freestyle · Swap2 · Game 1\n🏳️ bob resigned, so ann wins.\nRatings (? is provisional):": func(w *featuretest.World) {
			w.Duel("clock:1d opening:swap2", "")
			for _, point := range []string{"h8", "h9", "i10"} {
				w.Ann.Say("move point:" + point)
			}
			w.Bob.Press(w.Latest(), "Add two stones")
			w.Bob.Say("move point:g7")
			w.Bob.Press(w.Bob.Say("resign").Private(), "Resign")
		},
	} {
		featuretest.Run(t, func(w *featuretest.World) {
			play(w)
			time.Sleep(2 * time.Second)
			got := w.Latest().String()
			if !strings.HasPrefix(got, want) || strings.Count(got, "\n") != 2 {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestTheBoardSaysThatTheAITookWhite(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start difficulty:medium opening:swap2 color:black")
		for _, point := range []string{"a1", "h8", "o15"} {
			w.Ann.Say("move point:" + point)
		}
		time.Sleep(5 * time.Second)
		if got := w.Latest(); !got.Says("AI (medium) took white. Move 4: white played", "Your move, ann (black)") {
			t.Errorf("got %v", got)
		}
	})
}

func TestTheListOfGamesMarksAWinThatIsNotInTheRecords(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", annWins)
		w.Duel("moves:h8a1i8a3j8a5k8a7", "l8")
		w.Ann.Say("games").Private("Won against bob · not in the records · Game 2", "Won against bob · Game 1")
	})
}

func TestANewBoardSaysWhatWinsUnderItsRule(t *testing.T) {
	goals := map[string]string{
		"freestyle": "to get five in a row wins", "standard": "exactly five", "renju": "black may not make a double three",
		"caro": "Exactly five in a row wins, unless it is blocked", "omok": "Exactly five", "caro6": "six always wins",
	}
	featuretest.Run(t, func(w *featuretest.World) {
		for _, rule := range game.Rules() {
			goal, listed := goals[rule.String()]
			if !listed {
				t.Errorf("%s has no goal", rule)
			}
			w.Ann.Say("start rule:" + rule.String()).Public(goal)
		}
	})
}

func TestAnAcceptedChallengeSaysWhatWins(t *testing.T) {
	for _, options := range []string{"", " opening:swap2", " moves:h8i9"} {
		featuretest.Run(t, func(w *featuretest.World) {
			w.Duel("rule:caro"+options, "")
			if got := w.Latest(); !got.Says("bob accepted the challenge. Exactly five in a row wins") {
				t.Errorf("%q: got %v", options, got)
			}
		})
	}
}
