package ai_test

import (
	"math/rand/v2"
	"slices"

	"gomokubot/game"
)

// The judge tries every move and every reply by the rules of package game, and knows no shapes.
// Its one shortcut is to count stones: a point with too few in line with it cannot be part of a five.

// inLineWith lists the empty points from which a side has at least n stones within four steps along one line.
func inLineWith(g game.Game, side game.Color, n int) (points []game.Point) {
	var counts [game.MaxSize][game.MaxSize][4]int8
	for _, stone := range g.Moves() {
		if g.At(stone) != side {
			continue
		}
		for line, d := range [4][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			for i := -4; i <= 4; i++ {
				p := game.Point{Col: stone.Col + i*d[0], Row: stone.Row + i*d[1]}
				if min(p.Col, p.Row) < 0 || max(p.Col, p.Row) >= g.Size() || g.At(p) != game.None {
					continue
				}
				counts[p.Col][p.Row][line]++
				if int(counts[p.Col][p.Row][line]) == n {
					points = append(points, p)
				}
			}
		}
	}
	return points
}

func makesFive(g game.Game, move game.Point) bool {
	next, err := g.Play(move)
	return err == nil && next.Winner() == g.Turn()
}

func canMakeFive(g game.Game, among []game.Point) bool {
	return slices.ContainsFunc(among, func(p game.Point) bool { return makesFive(g, p) })
}

func hasFive(g game.Game) bool { return canMakeFive(g, inLineWith(g, g.Turn(), 4)) }

// winsInTwo reports whether the mover can make five after every reply to a move.
func winsInTwo(g game.Game, move game.Point) bool {
	next, err := g.Play(move)
	if err != nil || next.Over() {
		return false
	}
	fives := inLineWith(next, g.Turn(), 4)
	escapes := func(reply game.Point) bool {
		after, err := next.Play(reply)
		return err == nil && !canMakeFive(after, fives)
	}
	return !slices.ContainsFunc(fives, escapes) && !slices.ContainsFunc(next.Legal(), escapes)
}

func hasWinInTwo(g game.Game) bool {
	return slices.ContainsFunc(inLineWith(g, g.Turn(), 3), func(p game.Point) bool { return winsInTwo(g, p) })
}

// verdict is a legal move's Line.Forced if that is within four plies, and otherwise 0.
func verdict(g game.Game, move game.Point) int {
	next, _ := g.Play(move)
	switch {
	case next.Winner() != game.None:
		return 1
	case winsInTwo(g, move):
		return 3
	case hasFive(next):
		return -2
	case hasWinInTwo(next):
		return -4
	default:
		return 0
	}
}

// problem is a position with an obvious answer: a win in two, or else a defence against one.
type problem struct {
	game   game.Game
	attack bool
}

func (p problem) isSolvedBy(move game.Point) bool {
	if !slices.Contains(p.game.Legal(), move) {
		return false
	}
	if p.attack {
		return verdict(p.game, move) > 0
	}
	return verdict(p.game, move) == 0
}

// randomProblems returns as many attacks as defences, under each rule in turn and on boards of any size.
func randomProblems(n int, seed uint64) []problem { return problemsUnder(game.Rules(), n, seed) }

// measuredRules are those under which the levels and the network were measured.
var measuredRules = []game.Rule{game.Freestyle, game.Standard, game.Renju, game.Caro}

func problemsUnder(rules []game.Rule, n int, seed uint64) (problems []problem) {
	random := rand.New(rand.NewPCG(seed, 2))
	for len(problems) < n {
		p := problem{randomPosition(random, rules[len(problems)/2%len(rules)]), len(problems)%2 == 0}
		if p.attack == hasWinInTwo(p.game) && (p.attack || needsDefence(random, p.game)) {
			problems = append(problems, p)
		}
	}
	return problems
}

// needsDefence reports whether a move at random loses in two, and some other does not.
// A four leaves no choice of defence except under caro and caro6, so only there does it count.
func needsDefence(random *rand.Rand, g game.Game) bool {
	legal := g.Legal()
	if v := verdict(g, legal[random.IntN(len(legal))]); v == 0 || v == -2 && !g.Rule().EndsBlock() {
		return false
	}
	likely := slices.DeleteFunc(inLineWith(g, g.Turn().Opponent(), 3), func(p game.Point) bool { return !slices.Contains(legal, p) })
	return slices.ContainsFunc(append(likely, legal...), func(p game.Point) bool { return verdict(g, p) == 0 })
}

// randomPosition scatters stones round any point, an edge or a corner too. The side to move has no five to make.
func randomPosition(random *rand.Rand, rule game.Rule) game.Game {
	size := game.MinSize + random.IntN(game.MaxSize-game.MinSize+1)
	g, _ := game.New(rule, size)
	col, row, spread := random.IntN(size), random.IntN(size), 1.5+2*random.Float64()
	for stones, tries := 5+random.IntN(56), 0; g.Len() < stones && tries < 1000; tries++ {
		next, err := g.Play(game.Point{Col: col + int(random.NormFloat64()*spread), Row: row + int(random.NormFloat64()*spread)})
		if err == nil && !next.Over() {
			g = next
		}
	}
	for hasFive(g) {
		g = g.Undo(1)
	}
	return g
}
