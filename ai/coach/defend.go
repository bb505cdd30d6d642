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
	// Line starts with the reply: the one that holds out longest, or else the refutation.
	Line []game.Point
}

const (
	// defenceNodes is several times what any shipped puzzle took to prove.
	defenceNodes    = 4 * miningNodes
	shownRefutation = 5
)

// Defend judges the move that led to g, which is not over, by searching every reply to it.
func Defend(ctx context.Context, g game.Game) (Defence, error) {
	best := soundLine(ctx, ai.NewEngine(0), g, defenceNodes)
	if best.Forced == 0 {
		best.Moves = best.Moves[:min(len(best.Moves), shownRefutation)]
	}
	return Defence{best.Forced < 0, best.Moves}, ctx.Err() // a search cut short proves nothing
}

// Solution returns the winning line from a puzzle's position, or nil if none is proved.
func Solution(ctx context.Context, g game.Game) ([]game.Point, error) {
	analysis, err := ai.Analyze(ctx, g, analyst(2*defenceNodes), 1)
	if err != nil || analysis.Lines[0].Forced <= 0 {
		return nil, err
	}
	return analysis.Lines[0].Moves, nil
}
