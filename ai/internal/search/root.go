package search

import (
	"cmp"
	"slices"
)

// rootMove is a first move. Its score is exact while it leads; after that it only
// tells whether the move is proved to lose.
type rootMove struct {
	line
	score, order int
}

func (r *rootMove) loses() bool { return r.score <= -decided }

// deepen searches one ply deeper each time, from the given depth.
func (w *worker) deepen(from int) {
	lines := min(max(w.options.Lines, 1), len(w.roots))
	decidedAt := 0
	changes := unrest{move: w.roots[0].moves[0]}
	for depth := from; depth <= w.options.Depth; depth++ {
		for i := range lines {
			if w.aspire(w.roots[i:], depth*onePly); w.meter.Spent() {
				return
			}
		}
		slices.SortStableFunc(w.roots[:lines], func(a, b *rootMove) int { return cmp.Compare(b.score, a.score) })
		w.depth, w.ranking = depth, w.ranking[:0]
		for i := 0; i < lines && lines > 1; i++ {
			w.ranking = append(w.ranking, *w.roots[i])
		}

		best, last := PliesToEnd(w.roots[0].score), PliesToEnd(w.roots[lines-1].score)
		if best == 0 || last == 0 {
			if w.options.Lines == 0 && w.hasOneChoice() || w.options.Thrifty && w.meter.Used() >= changes.share(w.roots[0]) {
				return
			}
			continue
		}
		decidedAt = cmp.Or(decidedAt, depth)
		if depth >= min(decidedAt+polishPlies, max(best, -best)) {
			return
		}
	}
}

// hasOneChoice reports whether all moves but the best are proved to lose.
func (w *worker) hasOneChoice() bool { return len(w.roots) == 1 || w.roots[1].loses() }

const (
	// polishPlies is how much deeper to look once the result is proved, for a
	// shorter win or a longer defence.
	polishPlies = 4
	firstWindow = 40
)

// aspire searches in a narrow window around the last score, and widens it as needed.
func (w *worker) aspire(roots []*rootMove, depth int) {
	alpha, beta, width := -infinity, infinity, firstWindow
	if guess := roots[0].score; guess >= decided {
		alpha = guess - 1 // the win is proved, so look only for a shorter one
	} else if depth > 3*onePly && guess > -decided {
		alpha, beta = guess-width, guess+width
	}
	for {
		score := w.searchRoot(roots, node{alpha: alpha, beta: beta, depth: depth})
		if PliesToEnd(score) == 0 && (score > alpha || !w.meter.Spent()) && len(roots) == len(w.roots) {
			w.estimate = score
		}
		width *= 3
		switch {
		case w.meter.Spent() || alpha < score && score < beta || roots[0].score >= decided && score < beta:
			return
		case score <= alpha:
			alpha = max(score-width, -infinity)
		default:
			beta = min(score+width, infinity)
		}
		if score <= -decided {
			alpha = -infinity
		} else if score >= decided {
			beta = infinity
		}
	}
}

// searchRoot brings the best move to the front at once, so that even an
// unfinished search leaves its best so far there.
func (w *worker) searchRoot(roots []*rootMove, n node) (best int) {
	best = -infinity
	tried, top := 0, roots[0].order
	for i, root := range roots {
		if best > -decided && w.hasTriedEnough(&n, tried, 0) {
			break
		}
		if root.loses() && best > -decided {
			continue
		}
		move := root.moves[0]
		score := w.searchMove(&n, move, tried, max(top-root.order, 0))
		if w.meter.Spent() {
			break
		}
		tried++
		best = max(best, score)
		if score > n.alpha || score <= -decided {
			root.score = score
			root.set(move, &w.lines[1])
		}
		if score > n.alpha {
			copy(roots[1:i+1], roots[:i])
			roots[0] = root
			if score >= n.beta {
				break
			}
			n.alpha = score
		}
	}
	// Any move is better than one that is proved to lose.
	slices.SortStableFunc(roots, func(a, b *rootMove) int {
		switch {
		case a.loses() == b.loses():
			return 0
		case a.loses():
			return 1
		default:
			return -1
		}
	})
	return best
}
