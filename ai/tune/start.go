package tune

import (
	"math/rand/v2"

	"gomokubot/ai/internal/board"
	"gomokubot/game"
)

// open places at least so many stones, again and again until a search of some nodes finds the position even.
func (p player) open(random *rand.Rand, fewest, even int, nodes int64) []board.Pos {
	place := p.scatter
	if random.Float64() < naturalChance {
		place = p.begin
	}
	for ; ; p.board.UndoTo(0) {
		if stones := place(random); len(stones) >= fewest && p.findsEven(even, nodes) {
			return stones
		}
	}
}

// findsEven reports whether a search of some nodes gives neither side more than a score.
func (p player) findsEven(most int, nodes int64) bool {
	p.options.Limit.Nodes, p.options.Thrifty = max(nodes, 1), false
	best, _ := p.search()
	// The search does not see a five that its first move makes, and plays on.
	return max(best.Score, -best.Score) <= most && p.board.WinsIn() != 1
}

// naturalChance is how often an opening is like those that people play.
const naturalChance = 0.3

// scatter drops two to eight stones in a small square anywhere, as a player who offers a swap does.
func (p player) scatter(random *rand.Rand) (stones []board.Pos) {
	count, width := 2+random.IntN(7), 4+random.IntN(4)
	corner := game.Point{Col: random.IntN(game.DefaultSize - width + 1), Row: random.IntN(game.DefaultSize - width + 1)}
	for len(stones) < count {
		stones = p.drop(stones, corner, width, random)
	}
	return stones
}

// begin plays three stones at or near the center, as in the 26 openings of renju, and then up to six that look good.
func (p player) begin(random *rand.Rand) (stones []board.Pos) {
	center := game.Point{Col: game.DefaultSize / 2, Row: game.DefaultSize / 2}
	if random.IntN(2) == 0 {
		center = game.Point{Col: center.Col + random.IntN(5) - 2, Row: center.Row + random.IntN(5) - 2}
	}
	for len(stones) < 3 {
		reach := len(stones)
		stones = p.drop(stones, game.Point{Col: center.Col - reach, Row: center.Row - reach}, 2*reach+1, random)
	}
	for range 1 + random.IntN(6) {
		moves, forced := p.board.Choices()
		if forced {
			break
		}
		p.board.Rank(moves)
		move := moves[random.IntN(1+random.IntN(min(naturalChoices, len(moves))))]
		p.board.Play(move)
		stones = append(stones, move)
	}
	return stones
}

// naturalChoices is how far down the order of moves a natural opening goes.
const naturalChoices = 16

// drop plays a random point of a square, and adds it to the stones, unless it is taken.
func (p player) drop(stones []board.Pos, corner game.Point, width int, random *rand.Rand) []board.Pos {
	at := board.At(game.Point{Col: corner.Col + random.IntN(width), Row: corner.Row + random.IntN(width)})
	if !p.board.IsEmpty(at) {
		return stones
	}
	p.board.Play(at)
	return append(stones, at)
}
