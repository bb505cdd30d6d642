package search

import (
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

// onePly is the unit of depth, which is finer than a ply so that moves can cost fractions.
const onePly = 4

// node is a position being searched.
type node struct {
	alpha, beta int
	depth, ply  int
	// threatened is set when the opponent could make an open four.
	threatened bool
	// deficit is how far the estimate is below alpha, if prune has asked for one.
	deficit int
	// expectsCut is set where one move is expected to end the search, as after a move that is thought poor.
	expectsCut bool
}

// isPrincipal reports whether the exact score matters, and not just which side of a bound it falls.
func (n *node) isPrincipal() bool { return n.beta-n.alpha > 1 }

// negamax returns the position's score for the side to move, by alpha-beta to a
// depth. A result outside the window is a bound. A won or lost score is a proof:
// nothing is pruned from a position until it has a move that is not known to lose.
func (w *worker) negamax(alpha, beta, depth, ply int, expectsCut bool) int {
	b := w.board
	w.lines[ply].length = 0
	if w.meter.Count(1) {
		return 0
	}

	// 1. Positions that the threats alone decide.
	if plies := b.WinsIn(); plies > 0 {
		return Win - ply - plies
	}
	blocks, lost := b.AppendBlocks(w.blocks[ply][:0])
	switch {
	case lost:
		return -Win + ply + 2
	case b.Empties() == 0:
		return 0
	case ply >= maxPly:
		return w.evaluate()
	case len(blocks) > 0: // 2. A forced reply costs no depth.
		return w.searchBlocks(blocks, alpha, beta, depth, ply, expectsCut)
	case depth <= 0: // 3. At the leaves, only fours go on.
		return w.leaf(beta, ply)
	case alpha >= Win-ply-3: // a win as short as any that is left is already known
		return alpha
	}
	n := node{alpha: alpha, beta: beta, depth: depth, ply: ply, expectsCut: expectsCut}
	n.threatened = b.Count(b.Turn().Other(), pattern.MakesOpenFour) > 0

	// 4. What an earlier visit found.
	known := w.table.probe(b.Hash(), ply)
	if !n.isPrincipal() && known.settles(&n) {
		return known.score
	}

	// 5. Positions so far from the window that their moves are not worth a look.
	if w.options.Selective && !n.isPrincipal() {
		if score, ok := w.prune(&n); ok {
			return score
		}
	}

	// 6. A win by fours, which is far cheaper to find than by trying every move.
	if known.bound == 0 {
		if move, plies := w.winByFours(); plies > 0 && Win-ply-plies >= beta {
			w.table.store(b.Hash(), ply, result{move, Win - ply - plies, depth, atLeast})
			return Win - ply - plies
		}
	}

	// 7. The moves.
	if w.options.Selective {
		n.depth -= w.disorder(&n, known)
	}
	r := w.searchMoves(&n, known.move)
	if !w.meter.Spent() {
		w.table.store(b.Hash(), ply, r)
	}
	return r.score
}

func (w *worker) searchBlocks(blocks []board.Pos, alpha, beta, depth, ply int, expectsCut bool) int {
	best := -infinity
	for _, block := range blocks {
		w.play(block, depth)
		score := -w.negamax(-beta, -max(alpha, best), depth, ply+1, !expectsCut && beta-alpha == 1)
		w.board.Undo()
		if score > best {
			best = score
			w.lines[ply].set(block, &w.lines[ply+1])
		}
		if best >= beta {
			break
		}
	}
	return best
}

// play makes a move that is to be searched to a depth, and meanwhile has its entry in the table fetched.
func (w *worker) play(move board.Pos, depth int) {
	if depth > 0 {
		prefetch(w.table.bucket(w.board.HashAfter(move)))
	}
	w.board.Play(move)
}

// settles reports whether a stored result answers a search of the node.
func (r result) settles(n *node) bool {
	return r.bound&atLeast != 0 && r.score >= n.beta && (r.depth >= n.depth || r.score >= decided) ||
		r.bound&atMost != 0 && r.score <= n.alpha && (r.depth >= n.depth || r.score <= -decided)
}

func (w *worker) leaf(beta, ply int) int {
	score := w.evaluate()
	if score < beta {
		if _, plies := w.winByFours(); plies > 0 {
			return Win - ply - plies
		}
	}
	return score
}

func (w *worker) winByFours() (board.Pos, int) {
	before := w.fours.Nodes
	move, plies := w.fours.Win(w.board, w.options.Fours)
	w.meter.Count(w.fours.Nodes - before)
	return move, plies
}

func (w *worker) searchMoves(n *node, first board.Pos) result {
	b, moves := w.board, &w.pickers[n.ply]
	best := result{score: -infinity, depth: n.depth, bound: atMost}
	var failedStore [16]board.Pos
	failed, tried, held := failedStore[:0], 0, 0
	for moves.reset(first); !w.meter.Spent(); {
		desperate := best.score <= -decided
		move := moves.next(w, n.ply, desperate)
		if move == 0 || !desperate && w.hasTriedEnough(n, held, moves.lag) {
			break
		}
		if !b.IsLegal(move) {
			continue
		}
		score := w.searchMove(n, move, tried, moves.lag)
		if tried++; score > -decided {
			held++
		}
		best.score = max(best.score, score)
		if score > n.alpha {
			best.move, best.bound = move, exact
			w.lines[n.ply].set(move, &w.lines[n.ply+1])
			if score >= n.beta {
				best.bound = atLeast
				w.history.learn(b, move, failed, n)
				break
			}
			n.alpha = score
			n.depth -= w.relief(n)
		}
		if len(failed) < cap(failed) {
			failed = append(failed, move)
		}
	}
	switch {
	case moves.skippedLoseIn != 0:
		best.score = max(best.score, -Win+n.ply+moves.skippedLoseIn)
	case tried == 0: // only forbidden points are left
		best.score = 0
	}
	return best
}

// searchMove is principal variation search: after the first move, it only asks
// whether a move is any better, and late ones less deeply, until one proves to be.
func (w *worker) searchMove(n *node, move board.Pos, tried, lag int) int {
	depth, reduction := n.depth-onePly, 0
	if w.options.Selective {
		depth, reduction = n.depth-w.cost(n, move), w.reduction(n, tried, lag)
	}
	w.play(move, depth)
	score := infinity
	if tried > 0 && reduction > 0 && depth > 0 {
		score = -w.negamax(-n.alpha-1, -n.alpha, depth-reduction, n.ply+1, true)
	}
	if score > n.alpha && tried > 0 && n.isPrincipal() {
		score = -w.negamax(-n.alpha-1, -n.alpha, depth, n.ply+1, true)
	}
	if score > n.alpha {
		score = -w.negamax(-n.beta, -n.alpha, depth, n.ply+1, !n.expectsCut && !n.isPrincipal())
	}
	w.board.Undo()
	return score
}
