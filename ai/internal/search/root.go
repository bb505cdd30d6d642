// Package search finds the best move by negamax with alpha-beta, deepened one ply at a time.
package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gomokubot/ai/internal/board"
)

// Limits end a search. A zero field is no limit, except Depth.
type Limits struct {
	Depth      int
	Candidates int
	Deadline   time.Time
}

// Line is a move, its score for the side that makes it, and the play expected after it.
type Line struct {
	Moves []board.Pos
	Score int
}

// Search returns the best of the given moves, which are legal and the likeliest
// first. Among equals it keeps the earliest. Stopped early, it returns the best so far.
func Search(ctx context.Context, b *board.Board, table *Table, moves []board.Pos, limits Limits) Line {
	table.age++
	w := &worker{board: b, table: table, limits: limits, ctx: ctx}
	lines := make([]Line, len(moves))
	for i, move := range moves {
		lines[i].Moves = append(make([]board.Pos, 0, maxPly+2), move)
	}
	for depth := 1; depth <= limits.Depth && !w.stopped && PliesToEnd(lines[0].Score) == 0; depth++ {
		w.searchRoot(lines, depth*onePly)
	}
	return lines[0]
}

func (w *worker) searchRoot(lines []Line, depth int) {
	alpha := -infinity
	for i := range lines {
		if w.limits.Candidates > 0 && i >= w.limits.Candidates && alpha > -decided {
			break
		}
		l := &lines[i]
		w.board.Play(l.Moves[0])
		score := -w.negamax(-infinity, -alpha, depth-onePly, 1)
		w.board.Undo()
		if w.stopped {
			break
		}
		if score > alpha {
			alpha, l.Score = score, score
			l.Moves = append(l.Moves[:1], w.lines[1].moves[:w.lines[1].length]...)
			best := *l
			copy(lines[1:i+1], lines[:i])
			lines[0] = best
		}
	}
}

// Rank sorts moves by how they look, without searching. Equal moves keep their order.
func Rank(b *board.Board, moves []board.Pos) {
	slices.SortStableFunc(moves, func(p, q board.Pos) int { return cmp.Compare(b.Order(q), b.Order(p)) })
}
