package ai

import (
	"context"
	"fmt"

	"gomokubot/game"
)

// Swap2Decision is what the engine does with a turn in an opening.
type Swap2Decision struct {
	// Stones are those to add, in order. If there are none, Take is the side to play.
	Stones []game.Point
	Take   game.Color
}

// spread is how far from the first stone the others may lie.
const spread = 3

// Swap2 takes a turn in the swap2 opening. On an empty board it offers three
// stones that its search finds balanced. With three it takes the side that it
// prefers or, if they are near even, may add two that keep them so. With five it
// takes a side. Any other number is an error.
//
// It uses one thread, and of the level only the time, the nodes and a greater depth.
// When those are spent or ctx ends, it decides by what it has seen so far.
func Swap2(ctx context.Context, g game.Game, level Level, seed uint64) (Swap2Decision, error) {
	o := newOpener(ctx, level, seed)
	defer o.engine.release()
	switch g.Len() {
	case 0:
		return Swap2Decision{Stones: o.balance(g, 3).game.Moves()}, nil
	case 3:
		return o.takeOrAdd(g, 2), nil
	case 5:
		return o.takeOrAdd(g, 0), nil
	}
	return Swap2Decision{}, fmt.Errorf("swap2 has a decision at 0, 3 or 5 stones, not at %d", g.Len())
}

// takeOrAdd takes the better side. Half the time it first tries to add some stones to a position that is near even.
func (o *opener) takeOrAdd(g game.Game, stones int) Swap2Decision {
	if stones <= 0 || !o.toss() {
		return takeSide(g, o.score(g, 1))
	}
	score := o.score(g, 2)
	if abs(score) <= evenScore {
		if best := o.balance(g, stones); best.gain <= evenScore {
			return Swap2Decision{Stones: best.game.Moves()[g.Len():]}
		}
	}
	return takeSide(g, score)
}

// takeSide goes by the score of the side to move.
func takeSide(g game.Game, score int) Swap2Decision {
	if score >= 0 {
		return Swap2Decision{Take: g.Turn()}
	}
	return Swap2Decision{Take: g.Turn().Opponent()}
}

// balance returns the most even of many ways to add some stones.
func (o *opener) balance(g game.Game, stones int) offer {
	games := make([]game.Game, wideRounds[0])
	for i := range games {
		games[i] = o.scatter(g, stones)
	}
	return o.leastGain(games, wideRounds, o.lead)
}

// scatter adds stones at random near the first, which may be anywhere off the edge.
func (o *opener) scatter(g game.Game, stones int) game.Game {
	random := o.engine.random
	for want := g.Len() + stones; g.Len() < want; {
		p := game.Point{Col: 1 + random.IntN(g.Size()-2), Row: 1 + random.IntN(g.Size()-2)}
		if g.Len() > 0 {
			first := g.Moves()[0]
			p = game.Point{Col: first.Col - spread + random.IntN(2*spread+1), Row: first.Row - spread + random.IntN(2*spread+1)}
		}
		if next, err := g.Play(p); err == nil {
			g = next
		}
	}
	return g
}
