package search

import (
	"context"
	"time"

	"gomokubot/ai/internal/board"
)

// worker is one thread's search. All its memory is here, so searching allocates nothing.
type worker struct {
	board  *board.Board
	table  *Table
	limits Limits
	ctx    context.Context

	nodes   int64
	stopped bool

	history [2][board.Cells]int16
	killers [maxPly + 1]board.Pos
	pickers [maxPly + 1]picker
	lines   [maxPly + 2]line
	scratch [board.MaxPoints]board.Pos
}

// visit counts a node, and reports whether the search has to stop. Scores
// returned after that mean nothing.
func (w *worker) visit() bool {
	w.nodes++
	if w.nodes%256 == 0 && !w.stopped {
		w.stopped = w.ctx.Err() != nil || !w.limits.Deadline.IsZero() && !time.Now().Before(w.limits.Deadline)
	}
	return w.stopped
}

// line is the best play found from some ply on.
type line struct {
	moves  [maxPly + 1]board.Pos
	length int
}

func (l *line) set(first board.Pos, rest *line) {
	l.moves[0] = first
	l.length = 1 + copy(l.moves[1:], rest.moves[:rest.length])
}
