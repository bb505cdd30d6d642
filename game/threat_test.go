package game_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestThreats(t *testing.T) {
	for name, c := range map[string]struct {
		rule        game.Rule
		moves, want string
	}{
		"an open three":                   {game.Freestyle, "f8 a1 g8 a3 h8", "[[f8 g8 h8]]"},
		"a split three":                   {game.Freestyle, "f6 a1 g7 a3 i9", "[[f6 g7 i9]]"},
		"a closed three":                  {game.Freestyle, "f8 e8 g8 a3 h8", "[]"},
		"a three without room":            {game.Freestyle, "b8 f8 c8 a3 d8", "[]"},
		"a four comes before a three":     {game.Freestyle, "c3 a1 c4 a3 c5 a5 h8 g8 i8 a7 j8 a9 l8", "[[h8 i8 j8 l8] [c3 c4 c5]]"},
		"a straight four is one":          {game.Freestyle, "f8 a1 g8 a3 h8 a5 i8", "[[f8 g8 h8 i8]]"},
		"six would win":                   {game.Freestyle, "e8 d8 f8 a1 g8 a3 i8 a5 j8", "[[e8 f8 g8 i8 j8]]"},
		"six would not":                   {game.Standard, "e8 d8 f8 a1 g8 a3 i8 a5 j8", "[]"},
		"one block is no matter in caro":  {game.Caro, "f8 e8 g8 a1 h8 a3 i8", "[[f8 g8 h8 i8]]"},
		"two are":                         {game.Caro, "f8 e8 g8 k8 h8 a3 i8", "[]"},
		"a far stone closes a caro three": {game.Caro, "f8 d8 g8 a1 i8", "[]"},
		"the gap is a double four":        {game.Renju, "f8 h4 g8 a1 i8 a3 h5 a5 h6 a7 h7", "[]"},
		"which only renju forbids":        {game.Standard, "f8 h4 g8 a1 i8 a3 h5 a5 h6 a7 h7", "[[f8 g8 i8]]"},
		"the game is over":                {game.Freestyle, "c3 a1 c4 a3 c5 a5 h8 a7 i8 a9 j8 a11 k8 a13 l8", "[]"},
	} {
		if got := fmt.Sprint(gametest.PlaySized(t, c.rule, 15, c.moves).Threats(game.Black)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// trial finds threats by trying every stone and every reply. It knows the rules by itself.
type trial struct {
	rule   game.Rule
	size   int
	stones map[game.Point]game.Color
}

var headings = [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

func along(p game.Point, d [2]int, n int) game.Point {
	return game.Point{Col: p.Col + n*d[0], Row: p.Row + n*d[1]}
}

func (t trial) free(p game.Point) bool {
	return min(p.Col, p.Row) >= 0 && max(p.Col, p.Row) < t.size && t.stones[p] == game.None
}

func (t trial) with(p game.Point, c game.Color, test func() bool) bool {
	t.stones[p] = c
	defer delete(t.stones, p)
	return test()
}

// row returns the unbroken row that a stone on p would be in.
func (t trial) row(p game.Point, d [2]int, c game.Color) (row []game.Point) {
	n := 0
	for t.stones[along(p, d, n-1)] == c {
		n--
	}
	for ; n == 0 || t.stones[along(p, d, n)] == c; n++ {
		row = append(row, along(p, d, n))
	}
	return row
}

func (t trial) wins(p game.Point, d [2]int, c game.Color) bool {
	row := t.row(p, d, c)
	switch {
	case !t.free(p):
		return false
	case t.rule == game.Freestyle, t.rule == game.Renju && c == game.White, t.rule == game.Caro6 && len(row) > 5:
		return len(row) >= 5
	case (t.rule == game.Caro || t.rule == game.Caro6) && t.stones[along(row[0], d, -1)] == c.Opponent() && t.stones[along(row[0], d, 5)] == c.Opponent():
		return false
	}
	return len(row) == 5
}

func (t trial) winsAnyhow(p game.Point, c game.Color) bool {
	return slices.ContainsFunc(headings, func(d [2]int) bool { return t.wins(p, d, c) })
}

func without(row []game.Point, p game.Point) []game.Point {
	return slices.DeleteFunc(slices.Clone(row), func(q game.Point) bool { return q == p })
}

func (t trial) forbidden(p game.Point, c game.Color) bool {
	if t.rule != game.Omok && (t.rule != game.Renju || c != game.Black) || t.winsAnyhow(p, c) {
		return false
	}
	return t.with(p, c, func() bool {
		fours, threes := map[string]bool{}, map[[2]int]bool{}
		for _, d := range headings {
			if t.rule == game.Renju && len(t.row(p, d, c)) > 5 {
				return true
			}
			for n := -4; n <= 4; n++ {
				if q := along(p, d, n); t.free(q) && slices.Contains(t.row(q, d, c), p) {
					if t.wins(q, d, c) {
						fours[fmt.Sprint(without(t.row(q, d, c), q))] = true
					} else if t.cannotBeStopped(q, d, c) {
						threes[d] = true
					}
				}
			}
		}
		return t.rule == game.Renju && len(fours) > 1 || len(threes) > 1
	})
}

// cannotBeStopped reports whether a legal stone on p makes four in a row that wins after any reply on its line.
func (t trial) cannotBeStopped(p game.Point, d [2]int, c game.Color) bool {
	row := t.row(p, d, c)
	return len(row) == 4 && !t.winsAnyhow(p, c) && t.with(p, c, func() bool {
		stillWins := func() bool { return t.wins(along(row[0], d, -1), d, c) || t.wins(along(row[0], d, 4), d, c) }
		for n := -t.size; n <= t.size; n++ {
			if reply := along(p, d, n); t.free(reply) && !t.with(reply, c.Opponent(), stillWins) {
				return false
			}
		}
		return stillWins()
	}) && !t.forbidden(p, c)
}

func (t trial) threats(c game.Color) []string {
	found := map[string]bool{}
	for i := range t.size * t.size {
		for _, d := range headings {
			if p := (game.Point{Col: i % t.size, Row: i / t.size}); t.free(p) && (t.wins(p, d, c) || t.cannotBeStopped(p, d, c)) {
				found[named(without(t.row(p, d, c), p))] = true
			}
		}
	}
	all := slices.Sorted(maps.Keys(found))
	return slices.DeleteFunc(slices.Clone(all), func(part string) bool {
		return slices.ContainsFunc(all, func(whole string) bool { return whole != part && strings.Contains(whole, part) })
	})
}

func named(stones []game.Point) string { return " " + strings.Trim(fmt.Sprint(stones), "[]") + " " }

func TestThreatsAgreeWithTryingEveryMove(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, rule := range game.Rules() {
		seen := map[bool]int{}
		for seed := range uint64(120) {
			random := rand.New(rand.NewPCG(seed, uint64(rule)))
			g := gametest.PlaySized(t, rule, 9+int(seed%3), "")
			judge := trial{rule, g.Size(), map[game.Point]game.Color{}}
			for range 70 {
				// Each side keeps mostly to its own part, so that long rows come about.
				p := game.Point{Col: random.IntN(g.Size()), Row: random.IntN(g.Size()-3) + 3*(g.Len()%2)}
				next, err := g.Play(p)
				if err != nil || next.Over() {
					continue
				}
				judge.stones[p], g = g.Turn(), next
				if g.Len()%3 != 0 {
					continue
				}
				for _, c := range []game.Color{game.Black, game.White} {
					var got []string
					for _, threat := range g.Threats(c) {
						got = append(got, named(threat))
						seen[threat.IsFour()]++
					}
					if slices.Sort(got); !slices.Equal(got, judge.threats(c)) {
						t.Fatalf("%v, %v after %v: got %q, want %q", rule, c, g.Moves(), got, judge.threats(c))
					}
				}
			}
		}
		if t.Logf("%v: %d fours, %d threes", rule, seen[true], seen[false]); min(seen[true], seen[false]) < 500 {
			t.Errorf("%v: too few threats came about", rule)
		}
	}
}

func BenchmarkThreats(b *testing.B) {
	g := gametest.Crowded(b, game.Renju, 15, 60, 1)
	for b.Loop() {
		g.Threats(game.Black)
	}
}
