package ai

import (
	"cmp"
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

// declaration returns the number of fifths that leaves the sides most even, and the lead that remains.
func (o *opener) declaration(g game.Game, parts int) (count, lead int) {
	fifths := o.fifths(g, nil, match.MaxDeclared, parts)
	evenest := slices.MinFunc(fifths, func(a, b scored) int { return cmp.Compare(abs(a.score), abs(b.score)) })
	return slices.Index(fifths, evenest) + 1, abs(evenest.score)
}

// offerFifths offers the best that are owed, or swaps if it may and the worst of them favors white.
func (o *opener) offerFifths(p plan) plan {
	fifths := o.fifths(p.Game, p.Fifths, p.Declared-len(p.Fifths), 1)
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
