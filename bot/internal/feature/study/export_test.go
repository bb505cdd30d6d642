package study

import (
	"context"
	"testing"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
)

// WhileThinking has act called between the engine's next question and its answer.
func WhileThinking(t *testing.T, act func()) {
	t.Helper()
	usual := hintFor
	t.Cleanup(func() { hintFor = usual })
	hintFor = func(w *work.Workers, ctx context.Context, owner fair.Owner, g game.Game) (coach.Hint, error) {
		hintFor = usual
		act()
		return usual(w, ctx, owner, g)
	}
}
