package view

import (
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/game"
)

// pulls has how much a stone counts for a point, by how far that is to its right and above it, plus game.MaxSize.
var pulls = func() (table [2 * game.MaxSize][2 * game.MaxSize]float64) {
	stone := game.Point{Col: game.MaxSize, Row: game.MaxSize}
	for col := range table {
		for row := range table[col] {
			d := float64(distance(game.Point{Col: col, Row: row}, stone))
			table[col][row] = 1 / (d*d + 1)
		}
	}
	return table
}()

// likely returns as many of the points as fit a menu: those close to many stones, and most of all to recent ones.
// It sees where stones are but not their colors, and sorts by name, so it gives no hint.
func likely(g game.Game, points []game.Point) []game.Point {
	// A line stays worth playing on for longer than it takes the pad to move, so stones fade more slowly here.
	const fading, mostStones = 0.9, 40
	stones := recentStones(g, mostStones)
	type candidate struct {
		point game.Point
		pull  float64
	}
	best := make([]candidate, 0, chat.MaxChoices+1) // the strongest first
	for _, p := range points {
		pull := 0.0
		for _, stone := range stones {
			pull = pull*fading + pulls[p.Col-stone.Col+game.MaxSize][p.Row-stone.Row+game.MaxSize]
		}
		at := len(best)
		for at > 0 && best[at-1].pull < pull {
			at--
		}
		best = slices.Insert(best, at, candidate{p, pull})
		best = best[:min(len(best), chat.MaxChoices)]
	}
	chosen := make([]game.Point, len(best))
	for i, c := range best {
		chosen[i] = c.point
	}
	return sortedByName(chosen)
}

// recentStones returns up to so many of the latest stones, or the center of an empty board.
func recentStones(g game.Game, most int) []game.Point {
	stones := g.Stones()
	if len(stones) == 0 {
		return []game.Point{g.Center()}
	}
	return stones[max(len(stones)-most, 0):]
}
