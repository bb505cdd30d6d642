// Package coach uses the engine to teach: it reviews games, gives hints, sets
// puzzles, and plays at a strength that follows its opponent's.
package coach

import (
	"math"
	"slices"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/solver"
	"gomokubot/game"
)

// engine gives the level of a search of so many nodes. A bound in nodes makes a busy machine give the same answers as an idle one.
type engine func(nodes int) ai.Level

// analyst judges for reviews and hints: master, with the solver too.
func analyst(nodes int) ai.Level {
	level := ai.Levels()["master"]
	level.Nodes, level.Time, level.MemoryMB, level.Solver = nodes, time.Hour, 8, true
	return level
}

// puzzler does without the network. Each shipped puzzle is known to be within its reach, and a new network cannot change that.
func puzzler(nodes int) ai.Level {
	level := analyst(nodes)
	level.Network = false
	return level
}

// prover gives nearly all its nodes to the solver.
func (e engine) prover(nodes int) ai.Level {
	level := e(solver.BudgetShare * max(nodes, 1))
	level.Depth, level.Fours = 1, 0
	return level
}

// glance looks one move ahead, which is quick enough to need no limit.
func (e engine) glance() ai.Level {
	level := e(0)
	level.Depth, level.Fours, level.Solver = 1, 0, false
	return level
}

// ExactMoves is the longest win whose count is exact, as every search finds a shorter one. A longer count is only a limit.
const ExactMoves = 3

// movesOf turns the plies of a forced win into the winner's moves.
func movesOf(plies int) int { return (plies + 1) / 2 }

// Key identifies a position's stones and board size, however it is turned or
// mirrored and in whatever order it was played. Keys are stored, so it must not change.
func Key(g game.Game) uint64 {
	least, moves := uint64(math.MaxUint64), g.Moves()
	for s := range board.Symmetry(board.Symmetries) {
		sum := uint64(g.Size())
		for i, p := range moves {
			p = s.Apply(p, g.Size())
			x := uint64(1+(p.Col*game.MaxSize+p.Row)*2+i%2) * 0x9E3779B97F4A7C15
			x = (x ^ x>>29) * 0xBF58476D1CE4E5B9
			sum += x ^ x>>32
		}
		least = min(least, sum)
	}
	return least
}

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
	// Games share their first stones by chance. Three are a swap2 opening, and five no chance.
	const near, fewest, telling = 2, 3, 5
	held := max(len(liveStones)-near, min(len(liveStones), telling))
	if len(liveStones) < fewest || len(stones) < held {
		return false
	}
	if holds(stones, liveStones[:held], len(liveStones)+near) {
		return true
	}
	early := stones[:min(len(liveStones)+near, len(stones))]
	// A whole game that merely shares so short an opening is no question about it.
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
