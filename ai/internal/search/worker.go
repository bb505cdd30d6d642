package search

import (
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/solver"
)

// worker is one thread's search. All its memory is here, so searching allocates nothing.
type worker struct {
	board   *board.Board
	table   *Table
	options Options
	meter   budget.Meter

	// roots holds the root's moves, the best first; depth is the last one completed.
	roots     []*rootMove
	rootStore [board.MaxPoints]rootMove
	depth     int
	// ranking is the leading moves as that depth left them, when several are wanted:
	// in the middle of a depth their scores cannot be compared.
	ranking []rootMove

	fours   solver.Fours
	history [2][board.Cells]int16
	killers [maxPly + 1]board.Pos
	pickers [maxPly + 1]picker
	blocks  [maxPly + 1][board.MaxBlocks]board.Pos
	lines   [maxPly + 2]line
	scratch [board.MaxPoints]board.Pos
}

func newWorker(table *Table) *worker {
	return &worker{table: table, roots: make([]*rootMove, 0, board.MaxPoints)}
}

func (w *worker) reset(b *board.Board, moves []board.Pos, options Options) {
	w.board, w.options, w.meter, w.depth = b, options, options.Limit.Meter(), 0
	w.fours.Reset()
	clear(w.history[:])
	clear(w.killers[:])
	w.roots, w.ranking = w.roots[:0], slices.Grow(w.ranking[:0], min(options.Lines, len(moves)))
	for i, move := range moves {
		root := &w.rootStore[i]
		root.moves[0], root.length, root.score = move, 1, 0
		w.roots = append(w.roots, root)
	}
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
