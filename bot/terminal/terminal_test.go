package terminal

import (
	"strings"
	"testing"

	"gomokubot/bot/internal/feature/featuretest"
)

func TestThePromptOffersWhatCanBeTyped(t *testing.T) {
	for script, want := range map[string]string{
		"hint":   "Type a point such as h8, or: play-l8, undo, hint, resign, help, quit",
		"resign": "Type one of: resign, keep-playing, quit",
	} {
		featuretest.Run(t, func(w *featuretest.World) {
			var out strings.Builder
			terminal := New(strings.NewReader(script), &out)
			w.Bot.Attach(Name, terminal)
			terminal.Serve(w.Context(), w.Bot, map[string]string{"moves": "h8 g8 i8 a1 j8 a3 k8 a5"})
			if !strings.HasSuffix(out.String(), want+"\n> ") {
				w.Errorf("after %s, want %q at the end of:\n%s", script, want, &out)
			}
		})
	}
}

func TestTheWayToTheNextGameIsTyped(t *testing.T) {
	const win = " a9 a1 b9 a2 c9 a3 d9 b1\ne9\n"
	const reviewed = "start easy\nh8\nresign\nyes\nreview\n"
	const won = "start easy" + win
	for script, want := range map[string]string{
		won:                               "Type one of: again, harder, review, replay, quit",
		"start medium" + win + "easier":   "AI (easy) · Freestyle · Game 3",
		won + "Again":                     "AI (easy) · Freestyle · Game 3",
		reviewed:                          "again, ",
		reviewed + "again":                "AI (easy) · Freestyle · Game 3",
		won + "review\nharder":            "AI (medium) · Freestyle · Game 3",
		won + "help\nplay":                "Game 3",
		"set up":                          `"start" replaces this game`,
		"help\ncontrols":                  "Type its column letter",
		"start private":                   "Nothing can be kept private",
		"start easy a15 h8 c15 i8 e15 j8": "open three, h8 to j8",
	} {
		featuretest.Run(t, func(w *featuretest.World) {
			var out strings.Builder
			terminal := New(strings.NewReader(script), &out)
			w.Bot.Attach(Name, terminal)
			terminal.Serve(w.Context(), w.Bot, map[string]string{})
			if answers := strings.Split(out.String(), "\n> "); !strings.Contains(answers[len(answers)-2], want) {
				w.Errorf("after %q, want %q at the end of:\n%s", script, want, &out)
			}
		})
	}
}

func TestBothClocksShow(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		var out strings.Builder
		terminal := New(strings.NewReader("h8\nresign\nyes\nstart 30+5 casual"), &out)
		w.Bot.Attach(Name, terminal)
		terminal.Serve(w.Context(), w.Bot, map[string]string{"opponent": Friend, "color": "black", "clock": "3+2"})
		for _, want := range []string{" 3:02 · ", " 3:00\n", "30 min + 5 s a move · Casual, not rated"} {
			if !strings.Contains(out.String(), want) {
				w.Errorf("want %q in:\n%s", want, &out)
			}
		}
	})
}
