package ai

import (
	"cmp"
	"context"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/game"
)

const (
	// openingDepth is the least that any level looks ahead: a weak one must be fair too.
	openingDepth = 14
	// openingMB is as much table as the many short searches have a use for.
	openingMB = 4
	// evenScore is the largest advantage that counts as near even: 56 games in 100.
	evenScore = 50
)

// rounds is how many positions each round of a comparison searches. The rounds share
// the budget equally, so the few that look the best are searched the longest.
type rounds [3]int

var (
	wideRounds = rounds{48, 12, 4}
	// narrowRounds is for positions that are few, or that each take a search of many lines.
	narrowRounds = rounds{12, 4, 2}
)

// opener searches several positions out of one budget.
type opener struct {
	engine *Engine
	left   budget.Limit
	level  Level
}

func newOpener(ctx context.Context, level Level, seed uint64) *opener {
	return &opener{NewEngine(seed), limitOf(ctx, level), Level{
		Depth: max(level.Depth, openingDepth), Fours: MaxFours, Selective: true, MemoryMB: min(level.MemoryMB, openingMB),
	}}
}

func (o *opener) toss() bool { return o.engine.random.IntN(2) == 0 }

func abs(score int) int { return max(score, -score) }

// score searches for the side to move, with one part in so many of the budget that is left.
func (o *opener) score(g game.Game, parts int) int {
	b, moves, _ := o.engine.survey(g)
	return o.search(g, b, moves, 1, parts)[0].score
}

// lead is what a player gains who may pick a side.
func (o *opener) lead(g game.Game, parts int) int { return abs(o.score(g, parts)) }

// scored is a move, and its score for the side that makes it.
type scored struct {
	point game.Point
	score int
}

// best is like score, but returns the n strongest moves among some legal points, the best first.
func (o *opener) best(g game.Game, points []game.Point, n, parts int) []scored {
	b, _, _ := o.engine.survey(g)
	moves := make([]board.Pos, len(points))
	for i, p := range points {
		moves[i] = board.At(o.engine.symmetry.Apply(p, g.Size()))
	}
	o.engine.rank(b, moves)
	return o.search(g, b, moves, min(n, len(moves)), parts)
}

func (o *opener) search(g game.Game, b *board.Board, moves []board.Pos, n, parts int) []scored {
	result := o.engine.think(g, b, moves, o.level, o.left.Share(parts), n)
	o.left = o.left.Less(result.Nodes)
	found := make([]scored, n)
	for i := range found {
		if result.Depth == 0 { // no move has a score yet, so keep their order
			found[i] = scored{o.engine.point(moves[i], g), b.Evaluate()}
		} else {
			found[i] = scored{o.engine.point(result.Lines[i].Moves[0], g), result.Lines[i].Score}
		}
	}
	return found
}

// byLooks returns the legal moves, the most promising first.
func (o *opener) byLooks(g game.Game) []game.Point {
	_, moves, _ := o.engine.survey(g)
	points := make([]game.Point, len(moves))
	for i, move := range moves {
		points[i] = o.engine.point(move, g)
	}
	return points
}

// judge says what the opponent gains from a position, searching with one part in so many of the budget.
type judge func(g game.Game, parts int) (gain int)

// offer is a position to leave to the opponent.
type offer struct {
	game game.Game
	// gain is by the latest search. weighted sums all of them, and halves each earlier one.
	gain, weighted int
}

// leastGain returns the position that gives the opponent the least.
func (o *opener) leastGain(games []game.Game, sizes rounds, gain judge) offer {
	offers := make([]offer, len(games))
	for i, g := range games {
		offers[i].game = g
	}
	for round, n := range sizes {
		offers = offers[:min(n, len(offers))]
		for i := range offers {
			if i > 0 && o.left.Spent() {
				offers = offers[:i]
				break
			}
			next := &offers[i]
			next.gain = gain(next.game, (len(sizes)-round)*len(offers)-i)
			next.weighted = next.weighted/2 + next.gain
		}
		slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.weighted, b.weighted) })
		if o.left.Spent() {
			break
		}
	}
	return offers[0]
}
