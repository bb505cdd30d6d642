package search

import (
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

// stage is what a picker lists next.
type stage uint8

const (
	tableMove stage = iota
	mainMoves
	otherMoves
	exhausted
)

// picker hands out a position's moves, the most promising first. It lists them
// only when the table's move has failed to end the search.
type picker struct {
	stage stage
	first board.Pos
	// skippedLoseIn is in how many plies the moves that were never listed lose, if any were.
	skippedLoseIn int
	// lag is how much worse the last move picked looks than the best, in eval.OrderScale.
	lag, top int
	// ranked holds the moves not yet picked, each as its rank above its board.Pos.
	ranked []int32
	store  [board.MaxPoints]int32
}

const posBits = 10

func (p *picker) reset(first board.Pos) {
	p.stage, p.first, p.skippedLoseIn, p.lag, p.ranked = tableMove, first, 0, 0, nil
}

// next returns 0 when no move is left. Points far from the fight are offered only
// while desperate, because a loss is not proved until they too have failed.
func (p *picker) next(w *worker, ply int, desperate bool) board.Pos {
	for {
		if len(p.ranked) > 0 {
			return p.takeBest()
		}
		switch p.stage++; p.stage - 1 {
		case tableMove:
			if p.first != 0 && w.board.IsEmpty(p.first) {
				return p.first
			}
		case mainMoves:
			moves, plies := w.board.AppendDefences(w.scratch[:0])
			p.skippedLoseIn = plies
			if plies == 0 {
				moves = w.board.AppendCandidates(moves)
			}
			p.rank(w, ply, moves)
		case otherMoves:
			if !desperate || p.skippedLoseIn != 0 {
				return 0
			}
			p.rank(w, ply, w.board.AppendOthers(w.scratch[:0]))
		default:
			return 0
		}
	}
}

func (p *picker) rank(w *worker, ply int, moves []board.Pos) {
	side := w.board.Turn()
	history, killer := &w.history[side], w.killers[ply]
	historyShare, killerBonus := w.margins.History*historyPerOrder, w.margins.Killer*historyPerOrder
	p.ranked, p.top = p.store[:0], -infinity*historyPerOrder
	for i, order := range w.order(moves) {
		move := moves[i]
		rank := int(order)*historyPerOrder + int(history[move%board.Cells])*historyShare/historyLimit
		if move == killer {
			rank += killerBonus
		}
		p.top = max(p.top, rank)
		if move != p.first {
			p.ranked = append(p.ranked, int32(rank)<<posBits|int32(move))
		}
	}
}

// takeBest selects instead of sorting, since most positions need only their first few moves.
func (p *picker) takeBest() board.Pos {
	best := p.ranked[0]
	for _, ranked := range p.ranked {
		best = max(best, ranked)
	}
	at := slices.Index(p.ranked, best)
	last := len(p.ranked) - 1
	p.ranked[at] = p.ranked[last]
	p.ranked = p.ranked[:last]
	p.lag = (p.top - int(best>>posBits)) / historyPerOrder
	return board.Pos(best & (1<<posBits - 1))
}

const (
	historyPerOrder = 256
	historyLimit    = 12 * historyPerOrder
)

// learn makes the move that ended a search more likely to be tried early
// elsewhere, and those that were tried before it less so.
func (w *worker) learn(side pattern.Side, best board.Pos, failed []board.Pos, depth, ply int) {
	w.killers[ply] = best
	bonus := min(depth*depth*2+32, historyLimit/4)
	nudge := func(move board.Pos, by int) {
		h := &w.history[side][move%board.Cells]
		*h += int16(by - int(*h)*bonus/historyLimit)
	}
	nudge(best, bonus)
	for _, move := range failed {
		nudge(move, -bonus)
	}
}
