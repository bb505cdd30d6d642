package search

import (
	"math"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

const (
	// historyPerOrder is how much finer than eval.OrderScale a move's rank is.
	historyPerOrder = 256
	historyLimit    = 12 * historyPerOrder
)

// history is what one search has learned of which moves end the search of a position.
type history struct {
	// points is by side, by point, and by the kind of move that is made there.
	points [2][board.Cells][4]int16
	kinds  [16]uint8
	// killers holds the last such move at each ply.
	killers [maxPly + 1]board.Pos
}

// reset forgets everything. With byKind, a quiet move, an open three and a four on one point are told apart.
func (h *history) reset(byKind bool) {
	*h = history{}
	if !byKind {
		return
	}
	for threat := pattern.MakesOpenThree; threat < pattern.MakesFour; threat++ {
		h.kinds[threat] = 1
	}
	for threat := pattern.MakesFour; threat <= pattern.MakesFive; threat++ {
		h.kinds[threat] = 2
	}
}

func (h *history) of(b *board.Board, side pattern.Side, move board.Pos) *int16 {
	return &h.points[side&1][move%board.Cells][h.kinds[b.Threat(side, move)%16]%4]
}

// addTo turns the moves' orders into their ranks, and returns the highest.
func (h *history) addTo(orders []int32, b *board.Board, moves []board.Pos, ply int, m *Margins) (top int32) {
	side, killer, share, killerBonus := b.Turn(), h.killers[ply], int32(m.History*historyPerOrder), int32(m.Killer)
	top, orders = math.MinInt32/2, orders[:len(moves)]
	for i, move := range moves {
		order := orders[i]
		if move == killer {
			order += killerBonus
		}
		orders[i] = order*historyPerOrder + int32(*h.of(b, side, move))*share/historyLimit
		top = max(top, orders[i])
	}
	return top
}

// learn makes the move that ended a search more likely to be tried early
// elsewhere, and those that were tried before it less so.
func (h *history) learn(b *board.Board, best board.Pos, failed []board.Pos, n *node) {
	h.killers[n.ply] = best
	bonus := min(n.depth*n.depth*2+32, historyLimit/4)
	nudge := func(move board.Pos, by int) {
		known := h.of(b, b.Turn(), move)
		*known += int16(by - int(*known)*bonus/historyLimit)
	}
	nudge(best, bonus)
	for _, move := range failed {
		nudge(move, -bonus)
	}
}
