package view

import (
	"cmp"
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/game"
)

// likely returns as many of the points as fit a menu: those close to many stones, and most of all to recent ones.
// It sees where stones are but not their colors, and sorts by name, so it gives no hint.
func likely(g game.Game, points []game.Point) []game.Point {
	// A line stays worth playing on for longer than it takes the pad to move, so stones fade more slowly here.
	const fading, mostStones = 0.9, 40
	stones := recentStones(g, mostStones)
	type candidate struct {
		index int
		pull  float64
	}
	candidates := make([]candidate, len(points))
	for i, p := range points {
		pull := 0.0
		for _, stone := range stones {
			d := float64(distance(p, stone))
			pull = pull*fading + 1/(d*d+1)
		}
		candidates[i] = candidate{i, pull}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.pull, a.pull), a.index-b.index) })
	best := make([]game.Point, min(len(points), chat.MaxChoices))
	for i := range best {
		best[i] = points[candidates[i].index]
	}
	return sortedByName(best)
}

// recentStones returns up to so many of the latest stones, or the center of an empty board.
func recentStones(g game.Game, most int) []game.Point {
	stones := g.Stones()
	if len(stones) == 0 {
		return []game.Point{g.Center()}
	}
	return stones[max(len(stones)-most, 0):]
}
