package search

import (
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

// onePly is the unit of depth, which is finer than a ply so that moves can cost fractions.
const onePly = 4

// negamax returns the position's score for the side to move, searched with
// alpha-beta to a depth. A result outside the window is a bound.
func (w *worker) negamax(alpha, beta, depth, ply int) int {
	b := w.board
	w.lines[ply].length = 0
	if w.visit() {
		return 0
	}
	if plies := b.WinsIn(); plies > 0 {
		return Win - ply - plies
	}
	if b.Empties() == 0 {
		return 0
	}
	block, lost := b.Block()
	switch {
	case lost:
		return -Win + ply + 2
	case ply >= maxPly:
		return b.Evaluate()
	case block != 0: // a forced reply costs no depth
		b.Play(block)
		score := -w.negamax(-beta, -alpha, depth, ply+1)
		b.Undo()
		w.lines[ply].set(block, &w.lines[ply+1])
		return score
	case depth <= 0:
		return b.Evaluate()
	}

	known := w.table.probe(b.Hash(), ply)
	if beta-alpha == 1 && known.depth >= depth &&
		(known.bound&atLeast != 0 && known.score >= beta || known.bound&atMost != 0 && known.score <= alpha) {
		return known.score
	}
	r := w.searchMoves(alpha, beta, depth, ply, known.move)
	if !w.stopped {
		w.table.store(b.Hash(), ply, r)
	}
	return r.score
}

func (w *worker) searchMoves(alpha, beta, depth, ply int, first board.Pos) result {
	b, side, moves := w.board, w.board.Turn(), &w.pickers[ply]
	best := result{score: -infinity, depth: depth, bound: atMost}
	var failedStore [16]board.Pos
	failed, tried := failedStore[:0], 0
	for moves.reset(first); !w.stopped; {
		desperate := best.score <= -decided
		move := moves.next(w, ply, desperate)
		if move == 0 || !desperate && w.limits.Candidates > 0 && tried >= w.limits.Candidates {
			break
		}
		if !b.IsLegal(move) {
			continue
		}
		tried++
		b.Play(move)
		score := -w.negamax(-beta, -alpha, depth-onePly, ply+1)
		b.Undo()
		best.score = max(best.score, score)
		if score > alpha {
			alpha, best.move, best.bound = score, move, exact
			w.lines[ply].set(move, &w.lines[ply+1])
		}
		if score >= beta {
			best.bound = atLeast
			w.learn(side, move, failed, depth, ply)
			break
		}
		if len(failed) < cap(failed) && b.Threat(side, move) < pattern.MakesFour {
			failed = append(failed, move)
		}
	}
	switch {
	case moves.skippedLoseIn != 0:
		best.score = max(best.score, -Win+ply+moves.skippedLoseIn)
	case tried == 0: // only forbidden points are left
		best.score = 0
	}
	return best
}
