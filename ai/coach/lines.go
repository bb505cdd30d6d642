package coach

import (
	"cmp"
	"context"
	"slices"

	"gomokubot/ai"
	"gomokubot/game"
)

const (
	// mostReplies is more than any threat leaves.
	mostReplies = 12
	// nearlyWon is the chance from which a search that proves nothing is worth taking further.
	nearlyWon = 0.8
	// furtherSearches is how many more a thorough searcher gives it. Each builds on the engine's table.
	furtherSearches = 3
)

// searcher compares and proves lines. The positions that it is given are not over.
type searcher struct {
	engine engine
	// run does one piece of work with the engine, which is at most about one search long.
	// It may start the work again from the top, and once its context has ended it does nothing.
	run func(work func(analyzer))
	// known, unless nil, returns a win that is proved already, or the zero Line.
	known func(game.Game) ai.Line
	// thorough makes it search on in a nearly won position, and reconsider a move that turns out hopeless.
	thorough bool
}

// analyzer is ai.Engine.Analyze for a position that is not over.
type analyzer func(g game.Game, level ai.Level, lines int) ai.Analysis

// newPuzzleSearcher returns one that searches at once, with tables of its own.
func newPuzzleSearcher(ctx context.Context) searcher {
	engine := ai.NewEngine(0)
	return searcher{engine: puzzler, run: func(work func(analyzer)) {
		work(func(g game.Game, level ai.Level, lines int) ai.Analysis {
			analysis, _ := engine.Analyze(ctx, g, level, lines)
			return analysis
		})
	}}
}

func (s searcher) lines(g game.Game, level ai.Level, count int) (lines []ai.Line) {
	s.run(func(analyze analyzer) {
		analysis := analyze(g, level, count)
		if analysis.Depth == 0 && analysis.Lines[0].Forced <= 0 { // the nodes ran out before any move had a score
			analysis = analyze(g, s.engine.glance(), count)
		}
		lines = analysis.Lines
	})
	if lines == nil { // the caller has given up, so any move will do
		return []ai.Line{{Moves: g.Legal()[:1]}}
	}
	return lines
}

func (s searcher) knownWin(g game.Game) ai.Line {
	if s.known == nil {
		return ai.Line{}
	}
	return s.known(g)
}

func (s searcher) best(g game.Game, nodes int) ai.Line {
	if won := s.knownWin(g); won.Forced > 0 {
		return won
	}
	best := s.lines(g, s.engine(nodes), 1)[0]
	if !s.thorough || !isNearlyWon(best) {
		return best
	}
	if won := s.lines(g, s.engine.prover(nodes/2), 1)[0]; won.Forced > 0 {
		return won
	}
	for i := 0; i < furtherSearches && isNearlyWon(best); i++ {
		best = s.lines(g, s.engine(nodes), 1)[0]
	}
	return best
}

// shortest returns a shorter win than a line's if a search finds one, and otherwise the line.
func (s searcher) shortest(g game.Game, line ai.Line, nodes int) ai.Line {
	if line.Forced <= 1 {
		return line
	}
	if found := s.lines(g, s.engine(nodes), 1)[0]; 0 < found.Forced && found.Forced < line.Forced {
		return found
	}
	return line
}

func isNearlyWon(line ai.Line) bool { return line.Forced == 0 && line.Chance() >= nearlyWon }

// sound returns a best line whose first move is not proved to lose, unless all are.
// The solver sees longer wins than the search, but only for the side to move.
func (s searcher) sound(g game.Game, nodes int) ai.Line {
	best := s.best(g, nodes)
	if best.Forced != 0 {
		return best
	}
	if best = s.outcome(g, best.Moves[0], nodes); best.Forced >= 0 {
		if s.thorough && best.Chance() <= hopeless {
			return s.reconsider(g, best, nodes)
		}
		return best
	}
	replies, longest, all := s.replies(g, nodes)
	replies = slices.DeleteFunc(replies, func(line ai.Line) bool {
		replied, _ := g.Play(line.Moves[0])
		return line.Moves[0] == best.Moves[0] || s.knownWin(replied).Forced > 0
	})
	for i, line := range replies {
		if untried := !all && i == len(replies)-1; line.Forced == 0 && !untried { // other moves are untried, so the last must not be proved lost
			line = s.outcome(g, line.Moves[0], nodes)
		}
		if line.Forced >= 0 {
			return line
		}
		longest = longer(longest, line)
	}
	return longer(longest, best)
}

// reconsider looks for another move once the one that seemed best has turned out hopeless. The engine's table now knows why.
func (s searcher) reconsider(g game.Game, tested ai.Line, nodes int) ai.Line {
	other := s.best(g, nodes)
	if other.Moves[0] == tested.Moves[0] || other.Chance() <= hopeless {
		return tested
	}
	if other = s.outcome(g, other.Moves[0], nodes); other.Score > tested.Score {
		return other
	}
	return tested
}

// longer returns the lost line that holds out longer, or the first of equals.
func longer(a, b ai.Line) ai.Line {
	if b.Forced < a.Forced {
		return b
	}
	return a
}

// replies returns the moves worth a search in a position under threat, the most promising
// first. If all is set, the others are proved to lose, and longest holds out longest of them.
func (s searcher) replies(g game.Game, nodes int) (replies []ai.Line, longest ai.Line, all bool) {
	var open []game.Point
	s.run(func(analyze analyzer) { open, longest, all = s.sift(analyze, g, nodes) })
	if !all {
		return s.lines(g, s.engine(nodes), mostReplies), ai.Line{}, false
	}
	quick := s
	quick.thorough = false
	for _, move := range open {
		replies = append(replies, quick.outcome(g, move, max(nodes/mostReplies, 1)))
	}
	slices.SortStableFunc(replies, func(a, b ai.Line) int { return cmp.Compare(b.Score, a.Score) })
	return replies, longest, true
}

// sift puts every legal move to the solver, and returns those that it does not refute
// and the longest refutation. It gives up if they are many, or the nodes run out.
func (s searcher) sift(analyze analyzer, g game.Game, nodes int) (open []game.Point, longest ai.Line, ok bool) {
	each, left := s.engine.prover(nodes/(2*mostReplies)), int64(nodes/2) // the solver's nodes are the slower
	for _, move := range g.Legal() {
		line := ai.Line{}
		if replied, _ := g.Play(move); !replied.Over() {
			analysis := analyze(replied, each, 1)
			line, left = precede(move, analysis.Lines[0]), left-analysis.Nodes
		}
		if line.Forced >= 0 {
			open = append(open, move)
		}
		longest = longer(longest, line)
		if len(open) > 2*mostReplies || left < 0 {
			return nil, ai.Line{}, false
		}
	}
	return open, longest, true
}

// outcome judges a move by a search from after it.
func (s searcher) outcome(g game.Game, move game.Point, nodes int) ai.Line {
	replied, _ := g.Play(move)
	if replied.Over() {
		return ai.Line{Moves: []game.Point{move}}
	}
	return precede(move, s.best(replied, nodes))
}

// precede returns a line as the side that made the move before it sees it.
func precede(move game.Point, line ai.Line) ai.Line {
	return ai.Line{Moves: append([]game.Point{move}, line.Moves...), Score: -line.Score, Forced: -line.Forced - cmp.Compare(line.Forced, 0)}
}

// follow returns a line as the other side sees it after its first move.
func follow(line ai.Line) ai.Line {
	return ai.Line{Moves: line.Moves[1:], Score: -line.Score, Forced: -line.Forced + cmp.Compare(line.Forced, 0)}
}
