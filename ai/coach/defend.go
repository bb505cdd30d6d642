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
	defenceNodes = 4 * miningNodes
	// mostReplies is more than any threat leaves.
	mostReplies     = 12
	shownRefutation = 5
)

// Defend judges the move that led to g, which is not over, by searching every reply to it.
func Defend(ctx context.Context, g game.Game) (Defence, error) {
	engine := ai.NewEngine(0)
	analysis, err := engine.Analyze(ctx, g, analyst(defenceNodes), 1)
	if err != nil {
		return Defence{}, err
	}
	best := analysis.Lines[0]
	// The solver sees longer wins than the search, but only for the side to move.
	if best.Forced == 0 && outcome(ctx, engine, g, best).Forced < 0 {
		best = stubbornest(ctx, engine, g)
	}
	if best.Forced == 0 {
		best.Moves = best.Moves[:min(len(best.Moves), shownRefutation)]
	}
	return Defence{best.Forced < 0, best.Moves}, ctx.Err() // a search cut short proves nothing
}

// stubbornest tries the replies one by one, for one that is not proved to lose, or else loses last.
func stubbornest(ctx context.Context, engine *ai.Engine, g game.Game) ai.Line {
	analysis, _ := engine.Analyze(ctx, g, analyst(defenceNodes), mostReplies) // g is not over
	var longest ai.Line
	for i, line := range analysis.Lines {
		if line.Forced == 0 && i < mostReplies-1 { // the last stands for all that are not tried
			line = outcome(ctx, engine, g, line)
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

// outcome returns the line, or if its first move is proved to lose, the proof.
func outcome(ctx context.Context, engine *ai.Engine, g game.Game, line ai.Line) ai.Line {
	replied, _ := g.Play(line.Moves[0])
	attack, err := engine.Analyze(ctx, replied, analyst(defenceNodes), 1)
	if err != nil || attack.Lines[0].Forced <= 0 {
		return line
	}
	win := attack.Lines[0]
	return ai.Line{Moves: append(line.Moves[:1:1], win.Moves...), Score: -win.Score, Forced: -win.Forced - 1}
}

// Solution returns the winning line from a puzzle's position, or nil if none is proved.
func Solution(ctx context.Context, g game.Game) ([]game.Point, error) {
	analysis, err := ai.Analyze(ctx, g, analyst(2*defenceNodes), 1)
	if err != nil || analysis.Lines[0].Forced <= 0 {
		return nil, err
	}
	return analysis.Lines[0].Moves, nil
}
