package ai

import (
	"context"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/ai/internal/search"
	"gomokubot/ai/internal/solver"
	"gomokubot/game"
)

// Analysis is the engine's view of a position.
type Analysis struct {
	// Lines has the best move first.
	Lines []Line
	// Depth is the last one that the search completed. At 0 only a proved line has a score.
	Depth int
	Nodes int64
}

// Line is a move and the play that the engine expects after it.
type Line struct {
	Moves []game.Point
	// Score is for the side to move. At 200 it is about 2.7 times as likely to win as to lose.
	Score int
	// Forced, unless zero, is a proof: the side to move makes five within that
	// many plies whatever the defence, or if it is negative, the opponent does.
	Forced int
}

// Chance returns the side to move's expected result, from 0 for a loss to 1 for a win.
func (l Line) Chance() float64 { return eval.Chance(float64(l.Score)) }

// Analyze returns up to the given number of best moves, or game.ErrOver.
// It ignores the level's slips and book, and repeats itself unless time cuts it short.
// At any level and however little time it has, it proves each win and each loss in two.
func Analyze(ctx context.Context, g game.Game, level Level, lines int) (Analysis, error) {
	e := NewEngine(0)
	defer e.release()
	return e.Analyze(ctx, g, level, lines)
}

// Analyze is like the package's Analyze.
func (e *Engine) Analyze(ctx context.Context, g game.Game, level Level, lines int) (Analysis, error) {
	limit := limitOf(ctx, level)
	if g.Over() {
		return Analysis{}, game.ErrOver
	}
	b, moves, _ := e.survey(g)
	result := e.bestLines(g, b, moves, level, limit, max(lines, 1))

	analysis := Analysis{Depth: result.Depth, Nodes: result.Nodes}
	for _, found := range result.Lines {
		line := Line{Score: found.Score, Forced: search.PliesToEnd(found.Score)}
		if line.Forced != 0 {
			found.Moves = finish(*b, found.Moves)
		}
		for _, p := range found.Moves {
			line.Moves = append(line.Moves, e.point(p, g))
		}
		analysis.Lines = append(analysis.Lines, line)
	}
	return analysis, nil
}

// bestLines searches only the moves that neither win nor lose in two, and only if they are wanted.
func (e *Engine) bestLines(g game.Game, b *board.Board, moves []board.Pos, level Level, limit budget.Limit, lines int) search.Result {
	if b.WinsIn() == 1 {
		return search.Result{Lines: []search.Line{{Moves: moves[:1], Score: search.Win - 1}}, Depth: 1}
	}
	sifted, result := search.Sift(b, moves), search.Result{Depth: 1}
	if wanted := lines - len(sifted.Won); wanted > 0 && len(sifted.Open) > 0 {
		level.Solver = level.Solver && len(sifted.Won) == 0 // it would find one of those again
		result = e.think(g, b, sifted.Open, level, limit, wanted)
		if networkOf(level, g) != nil {
			calibrate(result)
		}
	}
	// A lost move is the next best only after all the open ones, of which a short search may report few.
	if len(result.Lines) == len(sifted.Open) {
		result.Lines = append(result.Lines, sifted.Lost...)
	}
	result.Lines = slices.Concat(sifted.Won, result.Lines)
	result.Lines = result.Lines[:min(lines, len(result.Lines))]
	return result
}

// finish plays a forced line on to the five, which the search sees no need to do.
func finish(b board.Board, line []board.Pos) []board.Pos {
	var fours solver.Fours
	for i := 0; ; i++ {
		if i == len(line) {
			next := forcedMove(&b, &fours)
			if next == 0 {
				return line
			}
			line = append(line[:i:i], next)
		}
		if b.Threat(b.Turn(), line[i]) == pattern.MakesFive {
			return line[:i+1]
		}
		b.Play(line[i])
	}
}

// forcedMove returns a winning move, or a try against a threat; or zero in a quiet position.
func forcedMove(b *board.Board, fours *solver.Fours) board.Pos {
	if move, plies := fours.Win(b, solver.MaxFours); plies > 0 {
		return move
	}
	tries, lost := b.AppendBlocks(nil)
	if len(tries) == 0 {
		threats := b.AppendThreats(nil, b.Turn().Other(), pattern.MakesFourThree)
		if len(threats) == 0 {
			return 0
		}
		// Where every try is forbidden, black still has to move.
		tries = b.KeepLegal(threats)
		if lost || len(tries) == 0 {
			tries, _ = b.Choices()
		}
	}
	b.Rank(tries)
	if len(tries) == 0 {
		return 0
	}
	return tries[0]
}
