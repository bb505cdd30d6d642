package search

import (
	"math"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

// prune answers for a position without searching its moves, where the estimate
// is so far outside the window that the depth left is unlikely to close the gap.
func (w *worker) prune(n *node) (score int, ok bool) {
	if n.beta >= decided || n.alpha <= -decided {
		return 0, false
	}
	b := w.board
	estimate := b.Evaluate()
	switch {
	case estimate+P.RazorBase+P.Razor*n.depth <= n.alpha:
		return w.leaf(n.beta, n.ply), true
	case n.threatened || estimate < n.beta:
		return 0, false
	case estimate-P.FutBase-P.Fut*n.depth >= n.beta:
		return estimate, true
	case n.depth < P.NullDepth || b.Last(b.Turn().Other()) == 0:
		return 0, false
	}
	// A stone never hurts, so a position that is good enough after a pass is good enough.
	b.Pass()
	score = -w.negamax(-n.beta, -n.alpha, n.depth-P.NullR-n.depth/4, n.ply+1)
	b.Undo()
	return min(score, board.MaxEvaluation), score >= n.beta
}

// hasTriedEnough is move-count pruning. held counts the moves tried that do not
// lose, and lag is how much worse the next one looks than the first.
func (w *worker) hasTriedEnough(n *node, held, lag int) bool {
	if w.options.Candidates > 0 && held >= w.options.Candidates {
		return true
	}
	if n.ply == 0 {
		return w.options.Selective && held >= 8+n.depth
	}
	return w.options.Selective && (held >= P.LMPBase+n.depth*P.LMP/16 || lag > P.LagBase+n.depth*P.Lag/4)
}

// cost is the depth that a move uses up. Meeting a threat leaves few choices, so it costs less.
func (w *worker) cost(n *node, move board.Pos) int {
	switch threat := w.board.Threat(w.board.Turn(), move); {
	case threat >= pattern.MakesFour:
		return P.FourCost
	case n.threatened:
		return P.DefCost
	case threat >= pattern.MakesOpenThree:
		return P.ThreeCost
	default:
		return onePly
	}
}

// logs holds 16 times the natural logarithm of its index.
var logs = func() (table [512]uint8) {
	for i := 1; i < len(table); i++ {
		table[i] = uint8(16 * math.Log(float64(i)))
	}
	return table
}()

// reduction is the depth taken off a late move's first search.
func (w *worker) reduction(n *node, move board.Pos, tried, lag int) int {
	if n.depth < 2*onePly {
		return 0
	}
	r := int(logs[(n.depth/onePly)%len(logs)])*int(logs[(tried+1)%len(logs)])*P.LMR/1024 + lag*P.LagR/32
	if n.isPrincipal() {
		r -= P.PVR
	}
	return r
}
