package search

import (
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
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
	// ranked holds the moves not yet picked, each as its rank above its board.Pos. Most positions
	// need only their first few, so it starts with those close to the top, and later has the rest.
	ranked, later []int32
	store         [2][board.MaxPoints]int32
}

const posBits = 10

func (p *picker) reset(first board.Pos) {
	p.stage, p.first, p.skippedLoseIn, p.lag, p.ranked, p.later = tableMove, first, 0, 0, nil, nil
}

// next returns 0 when no move is left. Points that build or hinder nothing are offered only while
// desperate, which is when every move so far loses, since a loss is not proved until they too have failed.
func (p *picker) next(w *worker, ply int, desperate bool) board.Pos {
	for {
		if len(p.ranked) > 0 {
			return p.takeBest()
		}
		if len(p.later) > 0 {
			p.ranked, p.later = p.later, nil
			continue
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

// closeLag is the lag of the moves that are sorted out first.
const closeLag = 3 * eval.OrderScale

func (p *picker) rank(w *worker, ply int, moves []board.Pos) {
	ranks := w.order(moves)
	top := w.history.addTo(ranks, w.board, moves, ply, &w.margins)
	// Each move is written to both lists, and counted in one, which needs no branch.
	near, far, least := uint(0), uint(0), top-closeLag*historyPerOrder
	for i, move := range moves {
		if move == p.first {
			continue
		}
		ranked, isFar := ranks[i]<<posBits|int32(move), uint(uint32(ranks[i]-least)>>31)
		p.store[0][near], p.store[1][far] = ranked, ranked
		near, far = near+1-isFar, far+isFar
	}
	p.ranked, p.later, p.top = p.store[0][:near], p.store[1][:far], int(top)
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
