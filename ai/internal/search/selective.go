package search

import (
	"math"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
)

// prune answers for a position without searching its moves, where the estimate
// is so far outside the window that the depth left is unlikely to close the gap.
func (w *worker) prune(n *node) (score int, ok bool) {
	if n.beta >= decided || n.alpha <= -decided {
		return 0, false
	}
	m, estimate := &w.margins, w.evaluate()
	n.deficit = n.alpha - estimate
	razor, futility := m.Razor+m.RazorPerPly*n.depth/onePly, m.Futility+m.FutilityPerPly*n.depth/onePly
	if w.options.Network != nil {
		down, up := w.network.Doubts(w.board)
		razor, futility = doubted(razor, up, m.RazorDoubt), doubted(futility, down, m.FutilityDoubt)
	}
	if n.deficit >= razor {
		return w.leaf(n.beta, n.ply), true
	}
	return estimate, !n.threatened && estimate-futility >= n.beta
}

// usualDoubt is about the mean of the network's doubts.
const usualDoubt = 64

// doubted makes a share of a margin proportional to a doubt.
func doubted(margin, doubt, share int) int {
	return max(margin+margin*(doubt-usualDoubt)*share/(64*usualDoubt), 0)
}

// disorder is the depth taken off a position whose moves will be tried in a poor order, so that a cheaper search
// puts them right first: one with no move in the table, or a principal one whose move is from a much shallower search.
func (w *worker) disorder(n *node, known result) int {
	switch {
	case known.move == 0 && n.depth >= 4*onePly:
		return onePly
	case known.move != 0 && n.isPrincipal() && n.depth > known.depth:
		return min((n.depth-known.depth)*w.margins.StaleShare/64, 2*onePly, n.depth-1)
	default:
		return 0
	}
}

// relief is the depth taken off the other moves once one has raised alpha, since a second seldom does.
func (w *worker) relief(n *node) int {
	if n.depth <= 3*onePly || n.alpha >= decided {
		return 0
	}
	return w.margins.RaisedCost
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
		m := &w.margins
		return held >= m.Moves+n.depth*m.MovesShare/64 || lag+n.deficit*m.DeficitLag/256 > m.Lag+n.depth*m.LagShare/64
	}
}

// cost is the depth that a move uses up. Threats leave few choices, so they cost less.
func (w *worker) cost(n *node, move board.Pos) int {
	switch threat := w.board.Threat(w.board.Turn(), move); {
	case threat >= pattern.MakesFour:
		return w.margins.FourCost
	case n.threatened:
		return w.margins.DefenceCost
	case threat >= pattern.MakesOpenThree:
		return w.margins.ThreeCost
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

// lateDivisor turns the product of two logs and LateShare into depth, which at a
// full share is a ply times the two logarithms. The margins were tuned with it rounded so.
const lateDivisor = 4100

// reduction is the depth taken off a late move's first search. It grows with the depth, with the move's
// place in the order, and with how much worse it looks.
// It is less for a side that is behind, which only an unlikely move can help.
func (w *worker) reduction(n *node, tried, lag int) int {
	if n.depth < 2*onePly {
		return 0
	}
	m := &w.margins
	r := int(logs[n.depth/onePly%len(logs)])*int(logs[(tried+1)%len(logs)])*m.LateShare/lateDivisor + lag*m.LagCost/64 -
		min(max(n.deficit, -eval.Scale), 2*eval.Scale)*m.DeficitRelief/1024
	if n.isPrincipal() {
		r -= m.PrincipalRelief
	}
	if n.expectsCut {
		r += m.CutCost
	}
	return r
}
