package coach

import (
	"cmp"
	"context"
	"slices"

	"gomokubot/ai"
	"gomokubot/game"
)

// Review is what the engine makes of a game.
type Review struct {
	// Chances are black's, from 0 to 1, before the first move and after each.
	Chances []float64 `json:"chances"`
	// Moments are the few moves that decided the game, the weightiest first.
	Moments []Moment `json:"moments,omitempty"`
}

// Verdict is what was wrong with a move.
type Verdict string

// Only a proof makes a win "forced".
const (
	AllowedWin Verdict = "allowed-win"
	MissedWin  Verdict = "missed-win"
	LostGround Verdict = "lost-ground"
)

// Moment is a move that cost its side much.
type Moment struct {
	// Move counts from 1.
	Move    int     `json:"move"`
	Verdict Verdict `json:"verdict"`
	// Better is the engine's move. Holds is set if it left a game worth playing.
	Better game.Point `json:"better"`
	Holds  bool       `json:"holds,omitzero"`
	// Line follows the move that was played for AllowedWin, and otherwise starts with Better.
	Line []game.Point `json:"line"`
	// WinIn is how many moves the forced win takes at most, if there is one.
	WinIn int `json:"win_in,omitzero"`

	weight float64
}

// ReviewOptions bound a review.
type ReviewOptions struct {
	// Nodes is the budget for each position; 0 means DefaultReviewNodes. A game of
	// more than 100 moves shares what 100 would get.
	Nodes int
	// Pool, unless nil, makes the review wait for idle workers.
	Pool *ai.Pool
	// Progress, unless nil, is told how many positions are done.
	Progress func(done, total int)
}

// DefaultReviewNodes is a few hundredths of a second.
const DefaultReviewNodes = 40_000

const (
	fullBudgetMoves = 100
	mostMoments     = 3
	// leastDrop is the loss of winning chances that makes a move worth naming.
	leastDrop = 0.15
	// holdingChance is the least at which a move is said to hold.
	holdingChance = 0.25
	// shownEstimate is how much of a line that is no proof is worth drawing.
	shownEstimate = 5
)

// ReviewGame judges every position of a game. It fails only if ctx ends.
func ReviewGame(ctx context.Context, g game.Game, options ReviewOptions) (Review, error) {
	lines, err := judgeAll(ctx, g, options)
	if err != nil {
		return Review{}, err
	}
	return summarize(g, lines), nil
}

// judgeAll returns the best line in each position. It works back from the end, so
// that the engine's table already knows where the game was heading.
func judgeAll(ctx context.Context, g game.Game, options ReviewOptions) ([]ai.Line, error) {
	level := analyst(cmp.Or(options.Nodes, DefaultReviewNodes) * fullBudgetMoves / max(g.Len(), fullBudgetMoves))
	engine, lines := ai.NewEngine(0), make([]ai.Line, g.Len()+1)
	for back := range lines {
		position := g.Undo(back)
		if position.Over() || position.Len() == 0 {
			continue
		}
		judge := func(ctx context.Context) {
			analysis, _ := engine.Analyze(ctx, position, level, 1) // the game is not over, so this cannot fail
			lines[position.Len()] = analysis.Lines[0]
		}
		if options.Pool == nil {
			judge(ctx)
		} else {
			options.Pool.DoWhenIdle(ctx, judge)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if options.Progress != nil {
			options.Progress(back+1, len(lines))
		}
	}
	return lines, nil
}

func summarize(g game.Game, lines []ai.Line) (review Review) {
	// chances are for the side to move.
	chances := make([]float64, len(lines))
	for i, line := range lines {
		chances[i] = line.Chance()
	}
	if g.Winner() != game.None {
		chances[g.Len()] = 0
	}
	if g.Len() > 0 {
		chances[0] = 1 - chances[1]
	}
	moves := g.Moves()
	for i := 1; i < len(moves); i++ {
		before, after := lines[i], lines[i+1]
		if drop := chances[i] - (1 - chances[i+1]); drop >= leastDrop && before.Moves[0] != moves[i] {
			moment := describe(before, after)
			moment.Move, moment.weight = i+1, drop
			review.Moments = append(review.Moments, moment)
		}
	}
	slices.SortStableFunc(review.Moments, func(a, b Moment) int { return cmp.Compare(b.weight, a.weight) })
	review.Moments = review.Moments[:min(len(review.Moments), mostMoments)]

	for i, chance := range chances {
		if i%2 == 1 {
			chance = 1 - chance
		}
		review.Chances = append(review.Chances, float64(int(chance*1000+0.5))/1000)
	}
	return review
}

func describe(before, after ai.Line) Moment {
	m := Moment{Verdict: LostGround, Better: before.Moves[0], Holds: before.Chance() >= holdingChance, Line: before.Moves}
	switch {
	case before.Forced > 0:
		m.Verdict, m.WinIn = MissedWin, movesOf(before.Forced)
	case after.Forced > 0:
		m.Verdict, m.WinIn, m.Line = AllowedWin, movesOf(after.Forced), after.Moves
	default:
		m.Line = m.Line[:min(len(m.Line), shownEstimate)]
	}
	return m
}
