// Package search finds the best move by negamax with alpha-beta, deepened one ply at a time.
package search

import (
	"context"
	"slices"
	"sync"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/network"
)

// Options shape a search.
type Options struct {
	Limit budget.Limit
	Depth int
	// Candidates, unless zero, is the most moves that do not lose to try in a position.
	Candidates int
	// Fours is the most continuous fours to follow past the leaves.
	Fours int
	// Selective prunes and reduces unlikely moves, to see much further along likely ones.
	Selective bool
	// Network, unless nil, corrects the board's estimates and its order of moves.
	Network *network.Tables
	// Margins, unless nil, replace those that suit the estimates.
	Margins *Margins
	Threads int
	// Lines is how many best moves need a score. With zero only the choice
	// matters, and the search ends as soon as that is clear.
	Lines int
	// Thrifty ends the search after a depth, well within its limit, and the sooner the more settled its best move is.
	Thrifty bool
	// Judged, unless nil, is shown each position that the search estimates. It needs a single thread.
	Judged func(*board.Board)
}

// Line is a move, its score for the side that makes it, and the play expected after it.
type Line struct {
	Moves []board.Pos
	Score int
}

// Result is what a search found, best line first.
type Result struct {
	Lines []Line
	Depth int
	Nodes int64
}

// Searcher keeps its table from one search to the next, so it serves one rule and size.
type Searcher struct {
	table   *Table
	workers []*worker
}

// New returns a searcher whose table takes at most the given bytes.
func New(bytes int) *Searcher { return &Searcher{table: NewTable(bytes)} }

// Clear makes the searcher as good as new.
func (s *Searcher) Clear() {
	clear(s.table.buckets)
	s.table.age = 0
}

// Search finds the best of the given moves, which are legal. Among those that look and
// score alike it keeps the earliest. Stopped early, it returns the best so far.
//
// Further threads search the same tree and share only the table, from which each
// takes what the others have finished.
func (s *Searcher) Search(b *board.Board, moves []board.Pos, options Options) Result {
	s.table.age++
	threads := max(options.Threads, 1)
	for len(s.workers) < threads {
		s.workers = append(s.workers, newWorker(s.table))
	}
	helping, dismiss := context.WithCancel(context.Background())
	var helpers sync.WaitGroup
	for i, helper := range s.workers[1:threads] {
		helperOptions := options
		helperOptions.Limit.Done = helping.Done()
		helper.reset(new(*b), moves, helperOptions)
		helpers.Go(func() { helper.deepen(2 + i%2) })
	}
	best := s.workers[0]
	best.reset(b, moves, options)
	best.deepen(1)
	dismiss()
	helpers.Wait()

	var result Result
	for _, w := range s.workers[:threads] {
		result.Nodes += w.meter.Nodes()
		if w.outranks(best) {
			best = w
		}
	}
	result.Depth = best.depth
	if len(best.ranking) == 0 {
		best.ranking = append(best.ranking, best.leader())
	}
	for _, root := range best.ranking {
		result.Lines = append(result.Lines, Line{slices.Clone(root.moves[:root.length]), root.score})
	}
	return result
}

// leader returns the best move so far. Its own score is out of date, or still 0, if the search ended just after
// the move before it was refuted, so a search with the network reports the position's latest estimate.
// One without does not: ai.Swap2 and the puzzles decide by its scores, and were measured with them as they are.
func (w *worker) leader() rootMove {
	leader := *w.roots[0]
	if w.options.Network != nil && PliesToEnd(leader.score) == 0 {
		leader.score = w.estimate
	}
	return leader
}

// outranks prefers the shorter proved win, and then the deeper search.
func (w *worker) outranks(other *worker) bool {
	if score, rival := w.roots[0].score, other.roots[0].score; max(score, rival) >= decided {
		return score > rival
	}
	return w.depth > other.depth
}
