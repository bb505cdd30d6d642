package coach

import (
	"cmp"
	"context"
	"errors"

	"gomokubot/ai"
	"gomokubot/game"
)

// posingNodes is what Pose may spend on finding a win. Checking it costs as much as a move in any puzzle.
const posingNodes = defenceNodes

// The reasons why a position is no puzzle.
var (
	ErrLost     = errors.New("the side to move has a proved loss")
	ErrUnproved = errors.New("no win is proved")
)

// Pose makes a puzzle of a position that is not over, and returns its winning line.
func Pose(ctx context.Context, g game.Game) (Puzzle, []game.Point, error) {
	analysis, err := ai.Analyze(ctx, g, puzzler(posingNodes), 1)
	if err != nil {
		return Puzzle{}, nil, err
	}
	best := analysis.Lines[0]
	if best.Forced < 0 {
		return Puzzle{}, nil, ErrLost
	}
	// A win that Defend cannot confirm would be called a mistake when someone plays it.
	if best.Forced == 0 || !isConfirmed(ctx, g, best.Moves[0]) {
		return Puzzle{}, nil, cmp.Or(ctx.Err(), ErrUnproved)
	}
	return Puzzle{g, movesOf(best.Forced)}, newPuzzleSearcher(ctx).natural(g, best, mendingNodes), ctx.Err()
}

func isConfirmed(ctx context.Context, g game.Game, move game.Point) bool {
	attacked, _ := g.Play(move) // the engine's moves are legal
	return attacked.Over() || newPuzzleSearcher(ctx).sound(attacked, defenceNodes).Forced < 0
}
