package ai

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/game"
)

// Swap2Decision is what the engine does with a turn in an opening.
type Swap2Decision struct {
	// Stones are those to add, in order. If there are none, Take is the side to play.
	Stones []game.Point
	Take   game.Color
}

const (
	// openingDepth is the least that any level looks ahead: a weak one must be fair too.
	openingDepth = 14
	// openingMB is as much table as the many short searches have a use for.
	openingMB = 4
	// evenScore is the largest advantage that counts as near even: 56 games in 100.
	evenScore = 50
	// spread is how far from the first stone the others may lie.
	spread = 3
)

// offerRounds is how many offers each round searches. The rounds share the
// budget equally, so the few that look the most even are searched the longest.
var offerRounds = [...]int{48, 12, 4}

// Swap2 takes a turn in the swap2 opening. On an empty board it offers three
// stones that its search finds balanced. With three it takes the side that it
// prefers or, if they are near even, may add two that keep them so. With five it
// takes a side. Any other number is an error.
//
// It uses one thread, and of the level only the time, the nodes and a greater depth.
// When those are spent or ctx ends, it decides by what it has seen so far.
func Swap2(ctx context.Context, g game.Game, level Level, seed uint64) (Swap2Decision, error) {
	turn, ok := map[int]OpeningTurn{0: {Add: 3}, 3: {Add: 2, MayTake: true}, 5: {MayTake: true}}[g.Len()]
	if !ok {
		return Swap2Decision{}, fmt.Errorf("swap2 has a decision at 0, 3 or 5 stones, not at %d", g.Len())
	}
	return turn.Decide(ctx, g, level, seed)
}

// OpeningTurn is what an opening lets the engine do.
type OpeningTurn struct {
	// Add is how many stones it may add, before the opponent picks a side.
	Add int
	// MayTake lets it pick a side itself.
	MayTake bool
	// Among, if set, asks instead for the best move on one of these legal points.
	Among []game.Point
}

// Decide takes a turn in any opening, in the manner and within the limits of Swap2.
func (t OpeningTurn) Decide(ctx context.Context, g game.Game, level Level, seed uint64) (Swap2Decision, error) {
	o := opener{NewEngine(seed), limitOf(ctx, level), Level{
		Depth: max(level.Depth, openingDepth), Fours: MaxFours, Selective: true, MemoryMB: min(level.MemoryMB, openingMB),
	}}
	defer o.engine.release()
	switch {
	case len(t.Among) > 0:
		return Swap2Decision{Stones: []game.Point{o.best(g, t.Among)}}, nil
	case !t.MayTake:
		return Swap2Decision{Stones: o.balance(g, t.Add).game.Moves()[g.Len():]}, nil
	case t.Add == 0 || o.engine.random.IntN(2) != 0:
		return takeSide(g, o.score(g, 1)), nil
	}
	score := o.score(g, 2)
	if max(score, -score) <= evenScore {
		if best := o.balance(g, t.Add); max(best.score, -best.score) <= evenScore {
			return Swap2Decision{Stones: best.game.Moves()[g.Len():]}, nil
		}
	}
	return takeSide(g, score), nil
}

// takeSide goes by the score of the side to move.
func takeSide(g game.Game, score int) Swap2Decision {
	if score >= 0 {
		return Swap2Decision{Take: g.Turn()}
	}
	return Swap2Decision{Take: g.Turn().Opponent()}
}

// opener searches several positions out of one budget.
type opener struct {
	engine *Engine
	left   budget.Limit
	level  Level
}

// score searches with one part in so many of the budget that is left.
func (o *opener) score(g game.Game, parts int) int {
	b, moves, _ := o.engine.survey(g)
	result := o.engine.think(g, b, moves, o.level, o.left.Share(parts), 1)
	o.left = o.left.Less(result.Nodes)
	if result.Depth == 0 {
		return b.Evaluate()
	}
	return result.Lines[0].Score
}

// best returns the strongest move among some points.
func (o *opener) best(g game.Game, points []game.Point) game.Point {
	if len(points) == 1 {
		return points[0]
	}
	b, _, _ := o.engine.survey(g)
	var moves []board.Pos
	for _, p := range points {
		moves = append(moves, board.At(o.engine.symmetry.Apply(p, g.Size())))
	}
	b.Rank(moves)
	return o.engine.point(o.engine.think(g, b, moves, o.level, o.left, 0).Lines[0].Moves[0], g)
}

// offer is a position to leave to the opponent's choice.
type offer struct {
	game  game.Game
	score int
	// doubt is how far from even the searches have put it, the latest counting the most.
	doubt int
}

// balance returns the most even of many ways to add some stones.
func (o *opener) balance(g game.Game, stones int) offer {
	offers := make([]offer, offerRounds[0])
	for i := range offers {
		offers[i].game = o.scatter(g, stones)
	}
	for round, n := range offerRounds {
		offers = offers[:min(n, len(offers))]
		for i := range offers {
			if i > 0 && o.left.Spent() {
				offers = offers[:i]
				break
			}
			next := &offers[i]
			next.score = o.score(next.game, (len(offerRounds)-round)*len(offers)-i)
			next.doubt = next.doubt/2 + max(next.score, -next.score)
		}
		slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.doubt, b.doubt) })
		if o.left.Spent() {
			break
		}
	}
	return offers[0]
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
