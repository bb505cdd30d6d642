package players_test

import (
	"strings"
	"testing"

	"golang.org/x/text/width"

	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/text"
	"gomokubot/storage"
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
		rest := w.Ann.Press(page, "Club and admin commands").Private()
		for _, command := range w.Bot.Commands(featuretest.Platform, "") {
			line := command.Name + ": " + command.Description
			if strings.HasPrefix(command.Description, "command.") || page.Says(line) == rest.Says(line) {
				t.Errorf("%s is not described once in: %v\n%v", command.Name, page, rest)
			}
		}
	})
}

// A phone shows about 40 narrow letters across and 20 lines, of which two rows of buttons take 5.
func TestTheHelpsFirstPageFitsAPhoneInEveryLanguage(t *testing.T) {
	const across, mostLines = 40, 14
	featuretest.Run(t, func(w *featuretest.World) {
		for _, w.Ann.Language = range text.Languages() {
			page, lines := w.Ann.Say("help").Private(), 0
			for line := range strings.Lines(page.String()) {
				length := 0
				for _, r := range line {
					if length++; width.LookupRune(r).Kind() == width.EastAsianWide {
						length++
					}
				}
				lines += (length + across - 1) / across
			}
			if rows := len(page.ButtonRows()); lines > mostLines || rows > 2 {
				t.Errorf("%s: %d lines and %d rows of buttons", w.Ann.Language, lines, rows)
			}
		}
	})
}

func TestEveryPageOfTheHelpLeadsToTheOthersAndToAGame(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		page := w.Ann.Say("help").Private()
		for _, turn := range [][2]string{
			{"Rules", "Renju"}, {"Controls", "Set up"}, {"Club", "you can watch"}, {"Playing people", "swap2"},
			{"Getting better", "Harder"}, {"Basics", "five in a row"},
		} {
			next := w.Ann.Press(page, turn[0]).Private(turn[1])
			if next.ID != page.ID || next.Buttons[0].Label != "Play" {
				t.Errorf("%s gives %+v", turn[0], next)
			}
			page = next
		}
		w.Ann.Press(page, "Play").Public("AI (easy)", "Game 1")
		w.Ann.Say("move point:h8")
		w.Ann.Press(page, "Play").Public("h8", "Game 1")
	})
}

func TestWarningsCanBeLeftToTheLevelAgain(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		const underThreat = "start difficulty:easy moves:a1h8a3i8o1j8"
		for _, c := range []struct {
			preference string
			warned     bool
		}{{"off", false}, {"auto", true}} {
			w.Ann.Say("preferences warnings:" + c.preference).Private("warnings: " + c.preference)
			if board := w.Ann.Say(underThreat).Public(); board.Says("open three") != c.warned {
				t.Errorf("%s gives %v", c.preference, board)
			}
			w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
		}
	})
}

func TestStatsShowTheHighestLevelBeaten(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		for want, results := range map[string]map[string]storage.Tally{
			"":       {"easy": {Losses: 1, Draws: 1}, "adaptive": {Wins: 3}},
			"easy":   {"easy": {Wins: 1}, "medium": {Losses: 2}},
			"medium": {"easy": {Wins: 5}, "medium": {Wins: 1}, "adaptive": {Wins: 1}},
		} {
			standing := storage.Standing{Place: w.Ann.Place(), User: "ann", AI: results}
			if err := w.Store.Update(func(tx storage.Tx) error { return tx.PutStanding(standing) }); err != nil {
				t.Fatal(err)
			}
			if stats := w.Ann.Say("stats").Private(); stats.Says("Highest level beaten: "+want) != (want != "") {
				t.Errorf("want %q, got %v", want, stats)
			}
		}
	})
}

func TestTheHelpCallsButtonsByTheirLabels(t *testing.T) {
	for _, language := range text.Languages() {
		for _, platform := range []string{"discord", "telegram"} {
			p := text.For(language).On(platform)
			for key, buttons := range map[string][]string{
				"greeting": {"play"}, "begin": {"play"}, "controls": {"map"}, "starting": {"setup"}, "levels": {"easier", "harder"},
			} {
				for _, button := range buttons {
					if label := p.String("button."+button, nil); !strings.Contains(p.String("help."+key, nil), label) {
						t.Errorf("%s on %s: help.%s lacks %q", language, platform, key, label)
					}
				}
			}
		}
	}
}
