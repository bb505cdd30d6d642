package ai

import (
	"math"
	"slices"

	"gomokubot/game"
	"gomokubot/game/match"
)

// fifthCandidates is how many of the most promising points are searched for fifths.
const fifthCandidates = 40

// fifths returns black's n best fifths that mirror neither each other nor those offered.
// White will keep the last, so its score is that of the whole offer.
func (o *opener) fifths(g game.Game, offered []game.Point, n, parts int) []scored {
	distinct := slices.Clone(offered)
	for _, p := range o.byLooks(g) {
		if _, mirrors := match.Twin(g, distinct, p); !mirrors && !slices.Contains(distinct, p) {
			distinct = append(distinct, p)
		}
		if len(distinct) == fifthCandidates {
			break
		}
	}
	return o.best(g, distinct[len(offered):], n, parts)
}

// weighedFifths is like fifths, but each has the score of an offer that ends with it. A search of many lines
// overrates black's moves, so half the budget goes to searching each fifth as white will, who keeps the worst.
func (o *opener) weighedFifths(g game.Game, offered []game.Point, n, parts int) []scored {
	fifths, worst := o.fifths(g, offered, n, 2*parts), math.MaxInt
	for i := range fifths {
		after, _ := g.Play(fifths[i].point)
		worst = min(worst, -o.score(after, (2*parts-1)*n-i))
		fifths[i].score = worst
	}
	return fifths
}

// declaration returns the number of fifths that leaves the sides most even, and the lead that remains.
func (o *opener) declaration(g game.Game, parts int) (count, lead int) {
	fifths := o.weighedFifths(g, nil, match.MaxDeclared, parts)
	count = 1
	// The scores only fall. While black leads, asking for one more costs white nothing unless it overshoots.
	for count < len(fifths) && fifths[count-1].score > 0 && -fifths[count].score < fifths[count-1].score {
		count++
	}
	return count, abs(fifths[count-1].score)
}

// offerFifths offers the best that are owed, or swaps if it may and the worst of them favors white.
func (o *opener) offerFifths(p plan) plan {
	search := o.fifths
	if p.may(match.SwapColors) {
		search = o.weighedFifths
	}
	fifths := search(p.Game, p.Fifths, p.Declared-len(p.Fifths), 1)
	if p.may(match.SwapColors) && fifths[len(fifths)-1].score < 0 {
		return p.choose(match.SwapColors)
	}
	for _, i := range o.engine.random.Perm(len(fifths)) { // their order must not tell white which to keep
		p = p.place(fifths[i].point)
	}
	return p
}

// keepFifth keeps the one that is worst for black.
func (o *opener) keepFifth(p plan) plan {
	fifths := p.OpenFifths()
	if len(fifths) == 1 {
		return p.place(fifths[0])
	}
	return p.reach(o.leastGain(afterEach(p.Game, fifths), narrowRounds, func(g game.Game, parts int) int {
		return -o.score(g, parts)
	}).game)
}
