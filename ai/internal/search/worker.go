package search

import (
	"cmp"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/network"
	"gomokubot/ai/internal/solver"
)

// worker is one thread's search. All its memory is here, so searching allocates nothing.
type worker struct {
	board   *board.Board
	table   *Table
	options Options
	margins Margins
	meter   budget.Meter

	// roots holds the root's moves, the best first; depth is the last one completed.
	roots     []*rootMove
	rootStore [board.MaxPoints]rootMove
	depth     int
	// estimate is the latest score of the position that is no proof: see leader.
	estimate int
	// ranking is the leading moves as that depth left them, when several are wanted:
	// in the middle of a depth their scores cannot be compared.
	ranking []rootMove

	// network is nil until a search needs it.
	network *network.State
	fours   solver.Fours
	history history
	pickers [maxPly + 1]picker
	blocks  [maxPly + 1][board.MaxBlocks]board.Pos
	lines   [maxPly + 2]line
	scratch [board.MaxPoints]board.Pos
	orders  [board.MaxPoints]int32
}

func newWorker(table *Table) *worker {
	return &worker{table: table, roots: make([]*rootMove, 0, board.MaxPoints)}
}

func (w *worker) reset(b *board.Board, moves []board.Pos, options Options) {
	w.board, w.options, w.meter, w.depth, w.estimate = b, options, options.Limit.Meter(), 0, 0
	w.fours.Reset()
	w.roots, w.ranking = w.roots[:0], slices.Grow(w.ranking[:0], min(options.Lines, len(moves)))
	w.margins = linearMargins
	if options.Network != nil {
		w.margins = NetworkMargins()
		if w.network == nil {
			w.network = new(network.State)
		}
		w.network.Reset(options.Network, b)
	}
	if options.Margins != nil {
		w.margins = *options.Margins
	}
	// The levels without the network do without these two, which would change their measured strength.
	w.fours.SkipDeadEnds = options.Network != nil
	w.history.reset(options.Network != nil)
	for i, order := range w.rootOrder(moves) {
		root := &w.rootStore[i]
		root.moves[0], root.length, root.score, root.order = moves[i], 1, 0, int(order)
		w.roots = append(w.roots, root)
	}
	slices.SortStableFunc(w.roots, func(a, b *rootMove) int { return cmp.Compare(b.order, a.order) })
}

// rootOrder puts a win by fours first. Below the root such a position is never searched, so neither
// the weights nor the network have learned much of it, and they could rank the win too low to be tried.
func (w *worker) rootOrder(moves []board.Pos) []int32 {
	fours := w.options.Fours
	if w.options.Network != nil {
		fours = solver.MaxFours
	}
	winning, plies := w.fours.Win(w.board, fours)
	if plies == 0 {
		return w.order(moves)
	}
	orders := w.linearOrder(moves)
	if at := slices.Index(moves, winning); at >= 0 {
		orders[at] = slices.Max(orders) + 1
	}
	return orders
}

func (w *worker) evaluate() int {
	if w.options.Judged != nil {
		w.options.Judged(w.board)
	}
	if w.options.Network != nil {
		return w.network.Evaluate(w.board)
	}
	return w.board.Evaluate()
}

// order rates the moves, in eval.OrderScale. The next call overwrites the result.
func (w *worker) order(moves []board.Pos) []int32 {
	if w.options.Network == nil {
		return w.linearOrder(moves)
	}
	orders := w.orders[:len(moves)]
	w.network.Rate(orders, w.board, moves)
	w.board.AddOrders(orders, moves)
	return orders
}

// linearOrder is order without the network.
func (w *worker) linearOrder(moves []board.Pos) []int32 {
	orders := w.orders[:len(moves)]
	clear(orders)
	w.board.AddOrders(orders, moves)
	return orders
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
