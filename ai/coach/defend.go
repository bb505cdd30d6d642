package coach

import (
	"context"

	"gomokubot/ai"
	"gomokubot/game"
)

// Defence is the answer to an attacker's move.
type Defence struct {
	// StillLost is set if the attacker's win is proved, whether or not it is the puzzle's own.
	StillLost bool
	// Line starts with the reply: one that meets the threat and holds out longest, or else the refutation.
	Line []game.Point
}

const (
	// defenceNodes is several times what any shipped puzzle took to prove.
	defenceNodes = 4 * miningNodes
	// mendingNodes finds a win again after a defence that holds out no longer than the engine's.
	mendingNodes = miningNodes / 4
)

// Defend judges the move that led to g, which is not over, by searching every reply to it.
func Defend(ctx context.Context, g game.Game) (Defence, error) {
	search := newPuzzleSearcher(ctx)
	best := search.sound(g, defenceNodes)
	return Defence{best.Forced < 0, search.natural(g, best, mendingNodes)}, ctx.Err() // a search cut short proves nothing
}

// Solution returns the winning line from a puzzle's position, or nil if none is proved.
func Solution(ctx context.Context, g game.Game) ([]game.Point, error) {
	analysis, err := ai.Analyze(ctx, g, puzzler(2*defenceNodes), 1)
	if err != nil || analysis.Lines[0].Forced <= 0 {
		return nil, err
	}
	return newPuzzleSearcher(ctx).natural(g, analysis.Lines[0], mendingNodes), ctx.Err()
}
