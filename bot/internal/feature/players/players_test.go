package players_test

import (
	"strings"
	"testing"

	"gomokubot/bot/internal/feature/featuretest"
)

const annWins = "h8 a1 i8 a3 j8 a5 k8 a7 l8"

func TestAWinShowsOnTheBoardInTheStatsAndOnTheLeaderboard(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("leaderboard").Private("Nobody here")
		if final := w.Duel("", annWins); !final.Says("ann 1500 → 1662") {
			t.Errorf("got %v", final)
		}
		w.Ann.Say("stats player:bob").Private("number 2", "0 won, 0 drawn, 1 lost")
		w.Bob.Say("leaderboard").Public("1. ann 1662?", "2. bob 1338?")
	})
}

func TestPreferencesAreKeptAndApplied(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("preferences theme:text confirm:on").Private("theme: text", "confirm: on", "pings: on")
		w.Ann.Say("preferences theme:pink").Private("not a valid theme")
		preview := w.Ann.Press(w.Ann.Say("start").Public("X is black"), "h8").Private("Play h8?")
		w.Ann.Press(preview, "Play h8").Public("black played h8")
		w.Bob.Say("preferences language:ru").Private("language: ru")
		w.Bob.Say("help").Private("Гомоку")
	})
}

func TestDeletingOnesDataAsksFirstAndLeavesTheOpponentsRecord(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", annWins)
		w.Ann.Press(w.Ann.Say("delete-my-data").Private(), "Cancel").Private("Nothing was changed")
		w.Ann.Say("stats").Private("1 won")
		w.Ann.Press(w.Ann.Say("delete-my-data").Private(), "Delete my data").Private("deleted")
		w.Ann.Say("stats").Private("No rated games")
		w.Bob.Say("games").Private("Lost to Deleted player")
	})
}

func TestTheHelpListsEveryCommand(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		page := w.Ann.Press(w.Ann.Say("help").Private("five in a row"), "All commands").Private()
		for _, command := range w.Bot.Commands(featuretest.Platform, "") {
			if strings.HasPrefix(command.Description, "command.") || !page.Says(command.Name+": "+command.Description) {
				t.Errorf("%s is not described in: %v", command.Name, page)
			}
		}
	})
}
