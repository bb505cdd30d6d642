package coach

import (
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/game"
)

// Reveals reports whether the engine's view of g would help in a live game: g passes through
// a position that holds the live one as it is, or was up to two moves ago, and at most two more
// stones, however it is turned, shifted or reordered. So does a g that ends in such a position, with any other stones out of its way.
func Reveals(g, live game.Game) bool {
	stones, liveStones := stonesOf(g), stonesOf(live)
	if len(stones) == g.Len() && len(liveStones) == live.Len() {
		return reveals(stones, liveStones)
	}
	// One pass more or less gives the same position with the colors exchanged.
	exchanged := make([]stone, len(stones))
	for i, s := range stones {
		exchanged[i] = stone{s.Point, s.color.Opponent()}
	}
	return reveals(stones, liveStones) || reveals(exchanged, liveStones)
}

func reveals(stones, liveStones []stone) bool {
	// near is how many stones a position may be from the live one. Under fewest, the stones of a swap2
	// offer, a game is not protected. Games may share their first stones by chance, but seldom as many as telling.
	const near, fewest, telling = 2, 3, 5
	held := max(len(liveStones)-near, min(len(liveStones), telling))
	if len(liveStones) < fewest || len(stones) < held {
		return false
	}
	if holds(stones, liveStones[:held], len(liveStones)+near) {
		return true
	}
	early := stones[:min(len(liveStones)+near, len(stones))]
	// With so few live stones, a longer game that opens the same way is taken for a coincidence.
	if len(liveStones) < telling {
		return len(stones) < 2*telling && holds(early, liveStones, len(early))
	}
	return holds(early, liveStones[:held], len(early))
}

type stone struct {
	game.Point
	color game.Color
}

func stonesOf(g game.Game) (stones []stone) {
	for _, p := range g.Stones() {
		stones = append(stones, stone{p, g.At(p)})
	}
	return stones
}

// holds reports whether some image of the stones of part lies within those of whole, color on color,
// with at most so many stones of whole on or beside it.
func holds(whole, part []stone, most int) bool {
	colors, image := map[game.Point]game.Color{}, make([]game.Point, 0, len(part))
	for _, s := range whole {
		colors[s.Point] = s.color
	}
	for s := range board.Symmetry(board.Symmetries) {
		first := s.Apply(part[0].Point, game.MaxSize)
		for _, anchor := range whole {
			image = image[:0]
			for _, stone := range part {
				p := s.Apply(stone.Point, game.MaxSize)
				p = game.Point{Col: p.Col - first.Col + anchor.Col, Row: p.Row - first.Row + anchor.Row}
				if colors[p] != stone.color {
					break
				}
				image = append(image, p)
			}
			if len(image) == len(part) && countBeside(whole, image) <= most {
				return true
			}
		}
	}
	return false
}

// countBeside counts the stones that are at most two steps from one of the points.
func countBeside(stones []stone, points []game.Point) (count int) {
	for _, s := range stones {
		if slices.ContainsFunc(points, func(p game.Point) bool { return max(p.Col-s.Col, s.Col-p.Col, p.Row-s.Row, s.Row-p.Row) <= 2 }) {
			count++
		}
	}
	return count
}
