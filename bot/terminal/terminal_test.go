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
