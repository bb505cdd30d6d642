package arena

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"gomokubot/game"
)

// Greedy returns a baseline that shares no code with the engine. It plays the
// legal point with the best sum of its own shapes and 0.9 of the opponent's,
// looking no further, and picks among equal points at random.
func Greedy(name string, perMove time.Duration) Player {
	return Player{Name: name, Time: perMove, newSeat: func() seat { return &greedySeat{} }}
}

type greedySeat struct{ random *rand.Rand }

func (s *greedySeat) begin(_ context.Context, _ game.Game, seed uint64) error {
	s.random = rand.New(rand.NewPCG(seed, 0))
	return nil
}

func (s *greedySeat) settle(context.Context) {}

func (s *greedySeat) move(_ context.Context, g game.Game) (game.Point, error) {
	if g.Len() == 0 {
		return g.Center(), nil
	}
	return s.best(g, greedyWorth), nil
}

func greedyWorth(g game.Game, p game.Point) int {
	return 10*shapesAt(g, p, g.Turn(), directions) + 9*shapesAt(g, p, g.Turn().Opponent(), directions)
}

// best returns one of the legal points that are worth the most.
func (s *greedySeat) best(g game.Game, worth func(game.Game, game.Point) int) game.Point {
	var best []game.Point
	bestScore := math.MinInt
	for _, p := range g.Legal() {
		switch score := worth(g, p); {
		case score > bestScore:
			best, bestScore = append(best[:0], p), score
		case score == bestScore:
			best = append(best, p)
		}
	}
	return best[s.random.IntN(len(best))]
}

func (s *greedySeat) reset() {}

const fiveScore = 1_000_000

// runScores has the worth of an unbroken run, by its length and its open ends.
var runScores = [5][3]int{
	1: {0, 1, 10},
	2: {0, 10, 100},
	3: {0, 100, 1_000},
	4: {0, 1_000, 10_000},
}

// directions are across, up, and the two diagonals.
var directions = []game.Point{{Col: 1}, {Row: 1}, {Col: 1, Row: 1}, {Col: 1, Row: -1}}

// shapesAt scores the runs that a stone of color c would make on p, in the given directions.
func shapesAt(g game.Game, p game.Point, c game.Color, along []game.Point) int {
	overlineWins := g.Rule().LongLinesWin(c)
	score := 0
	for _, step := range along {
		switch length, openEnds, blockedEnds := runThrough(g, p, step, c); {
		case blockedEnds == 2 && length <= 5 && g.Rule().EndsBlock():
		case length == 5 || length > 5 && overlineWins:
			return fiveScore
		case length < 5:
			score += runScores[length][openEnds]
		}
	}
	return score
}

func runThrough(g game.Game, p, step game.Point, c game.Color) (length, openEnds, blockedEnds int) {
	length = 1
	for _, sign := range []int{1, -1} {
		end := game.Point{Col: p.Col + sign*step.Col, Row: p.Row + sign*step.Row}
		for g.At(end) == c {
			end.Col, end.Row = end.Col+sign*step.Col, end.Row+sign*step.Row
			length++
		}
		if g.At(end) == game.None && min(end.Col, end.Row) >= 0 && max(end.Col, end.Row) < g.Size() {
			openEnds++
		} else if g.At(end) == c.Opponent() {
			blockedEnds++
		}
	}
	return length, openEnds, blockedEnds
}
