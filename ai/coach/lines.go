package coach

import (
	"cmp"
	"context"

	"gomokubot/ai"
	"gomokubot/game"
)

// mostReplies is more than any threat leaves.
const mostReplies = 12

// bestLine searches a position that is not over.
func bestLine(ctx context.Context, engine *ai.Engine, g game.Game, nodes int) ai.Line {
	analysis, _ := engine.Analyze(ctx, g, analyst(nodes), 1)
	return analysis.Lines[0]
}

// soundLine is a bestLine whose first move is not proved to lose, unless all are.
// The solver sees longer wins than the search, but only for the side to move.
func soundLine(ctx context.Context, engine *ai.Engine, g game.Game, nodes int) ai.Line {
	best := bestLine(ctx, engine, g, nodes)
	if best.Forced != 0 {
		return best
	}
	if best = outcome(ctx, engine, g, best, nodes); best.Forced >= 0 {
		return best
	}
	analysis, _ := engine.Analyze(ctx, g, analyst(nodes), mostReplies)
	var longest ai.Line
	for i, line := range analysis.Lines {
		if line.Forced == 0 && i < mostReplies-1 { // the last stands for all that are not tried
			line = outcome(ctx, engine, g, line, nodes)
		}
		if line.Forced >= 0 {
			return line
		}
		if line.Forced < longest.Forced {
			longest = line
		}
	}
	return longest
}

// outcome judges a line by a search from after its first move.
func outcome(ctx context.Context, engine *ai.Engine, g game.Game, line ai.Line, nodes int) ai.Line {
	replied, _ := g.Play(line.Moves[0])
	if replied.Over() {
		return line
	}
	return precede(line.Moves[0], bestLine(ctx, engine, replied, nodes))
}

// precede returns a line as the side that made the move before it sees it.
func precede(move game.Point, line ai.Line) ai.Line {
	return ai.Line{Moves: append([]game.Point{move}, line.Moves...), Score: -line.Score, Forced: -line.Forced - cmp.Compare(line.Forced, 0)}
}
