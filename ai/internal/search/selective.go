package search

import (
	"math"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

// The margins of the selective search. Those of score are in eval.Scale, and those
// of lag in eval.OrderScale. Self-play changes little when any one of them is nudged.
const (
	razorMargin, razorPerPly       = 150, 136
	futilityMargin, futilityPerPly = 40, 48
	lagLimit, lagPerPly            = 24, 5
	// forcingCost is the depth that a threat, or the answer to one, uses up.
	forcingCost = onePly * 3 / 4
)

// prune answers for a position without searching its moves, where the estimate
// is so far outside the window that the depth left is unlikely to close the gap.
func (w *worker) prune(n *node) (score int, ok bool) {
	if n.beta >= decided || n.alpha <= -decided {
		return 0, false
	}
	estimate := w.board.Evaluate()
	if estimate+razorMargin+razorPerPly*n.depth/onePly <= n.alpha {
		return w.leaf(n.beta, n.ply), true
	}
	return estimate, !n.threatened && estimate-futilityMargin-futilityPerPly*n.depth/onePly >= n.beta
}

// hasTriedEnough is move-count pruning. held counts the moves tried that do not
// lose, and lag is how much worse the next one looks than the first.
func (w *worker) hasTriedEnough(n *node, held, lag int) bool {
	switch {
	case w.options.Candidates > 0 && held >= w.options.Candidates:
		return true
	case !w.options.Selective:
		return false
	case n.ply == 0:
		return held >= 8+n.depth
	default:
		return held >= 2+n.depth*5/8 || lag > lagLimit+lagPerPly*n.depth/onePly
	}
}

// cost is the depth that a move uses up. Threats leave few choices, so they cost less.
func (w *worker) cost(n *node, move board.Pos) int {
	if n.threatened || w.board.Threat(w.board.Turn(), move) >= pattern.MakesOpenThree {
		return forcingCost
	}
	return onePly
}

// logs holds 16 times the natural logarithm of its index.
var logs = func() (table [512]uint8) {
	for i := 1; i < len(table); i++ {
		table[i] = uint8(16 * math.Log(float64(i)))
	}
	return table
}()

// reduction is the depth taken off a late move's first search. It grows with the
// depth, with the move's place in the order, and with how much worse it looks.
func (w *worker) reduction(n *node, tried, lag int) int {
	if n.depth < 2*onePly {
		return 0
	}
	r := int(logs[n.depth/onePly%len(logs)])*int(logs[(tried+1)%len(logs)])/100 + lag*7/32
	if n.isPrincipal() {
		r -= onePly / 2
	}
	return r
}
