package board

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// sheet judges omok and caro6 by laying templates over every line. It shares no code with the rules or the engine.
type sheet struct {
	omok  bool
	marks [sheetSide * sheetSide]byte // 'X', 'O', '.', or zero off the board
	seen  map[string]int
}

const sheetSide = 40

var sheetSteps = [4]int{1, sheetSide, sheetSide + 1, sheetSide - 1}

func onSheet(p game.Point) int { return (p.Row+10)*sheetSide + p.Col + 10 }

// fits reads x as the side's mark, o as its opponent's, n as anything but the side's, and a dot as an empty point.
func (s *sheet) fits(template string, first, step int, side byte) bool {
	for i := range len(template) {
		mark, want := s.marks[first+i*step], template[i]
		if want == 'x' && mark != side || want == 'o' && mark != 'X'+'O'-side || want == 'n' && mark == side || want == '.' && mark != '.' {
			return false
		}
	}
	return true
}

// lines counts the ways to lay a template with one of its x on a mark.
func (s *sheet) lines(template string, at int, steps ...int) (n int) {
	for _, step := range steps {
		for i := range len(template) {
			if template[i] == 'x' && s.fits(template, at-i*step, step, s.marks[at]) {
				n++
			}
		}
	}
	return n
}

// judge says what a mark on an empty point does.
func (s *sheet) judge(at int, side byte) (wins, forbidden bool) {
	s.marks[at] = side
	defer func() { s.marks[at] = '.' }()
	all := sheetSteps[:]
	fives, threes := 0, 0
	if s.lines("xxxxx", at, all...) > 0 {
		blocked, sixes := s.lines("oxxxxxo", at, all...), s.lines("xxxxxx", at, all...)
		s.seen["blocked five"] += blocked
		s.seen["six"] += sixes
		if fives = s.lines("nxxxxxn", at, all...); !s.omok {
			fives += sixes - blocked
		}
	}
	if fives > 0 {
		s.seen["win"]++
	}
	if fives > 0 || !s.omok {
		return fives > 0, false
	}
	var extensions [4][]int
	apparent := 0
	for i, step := range all {
		for next := at - 3*step; next <= at+3*step; next += step {
			if s.marks[next] == '.' {
				s.marks[next] = side
				for first := max(at, next) - 3*step; first <= min(at, next); first += step {
					if s.fits("n.xxxx.n", first-2*step, step, side) {
						extensions[i] = append(extensions[i], next)
					}
				}
				s.marks[next] = '.'
			}
		}
		apparent += min(len(extensions[i]), 1)
	}
	if apparent < 2 {
		return false, false
	}
	for _, points := range extensions {
		if slices.ContainsFunc(points, func(next int) bool {
			wins, forbidden := s.judge(next, side)
			return !wins && !forbidden
		}) {
			threes++
		}
	}
	if threes < 2 {
		s.seen["false double three"]++
	} else {
		s.seen["double three of "+string(side)]++
	}
	return false, threes >= 2
}

// compare has all three judge every empty point, and returns those on which play goes on.
func (s *sheet) compare(t *testing.T, g game.Game, b *Board) (quiet []game.Point) {
	t.Helper()
	var forbidden []game.Point
	for i := range g.Size() * g.Size() {
		p := game.Point{Col: i / g.Size(), Row: i % g.Size()}
		if s.marks[onSheet(p)] != '.' {
			continue
		}
		wins, foul := s.judge(onSheet(p), "XO"[g.Len()%2])
		if next, err := g.Play(p); (err != nil) != foul || (next.Winner() == g.Turn()) != wins {
			t.Fatalf("%v after %v: the rules give %v and %v, want win %t and foul %t", p, g.Moves(), next.Winner(), err, wins, foul)
		}
		if b.IsLegal(At(p)) == foul || (b.Threat(b.Turn(), At(p)) == pattern.MakesFive) != wins {
			t.Fatalf("%v after %v: the engine differs, want win %t and foul %t", p, g.Moves(), wins, foul)
		}
		if foul {
			forbidden = append(forbidden, p)
		} else if !wins {
			quiet = append(quiet, p)
		}
	}
	if !slices.Equal(g.Forbidden(), forbidden) {
		t.Fatalf("after %v: forbidden %v, want %v", g.Moves(), g.Forbidden(), forbidden)
	}
	return quiet
}

var judgedPositions = flag.Int("positions", 20_000, "how many positions the brute-force judge sees under each rule")

func TestOmokAndCaro6AgreeWithABruteForceJudge(t *testing.T) {
	gametest.SkipIfShort(t)
	positions := *judgedPositions
	for rule, cases := range map[game.Rule][]string{
		game.Omok:  {"win", "six", "double three of X", "double three of O", "false double three"},
		game.Caro6: {"win", "six", "blocked five"},
	} {
		t.Run(rule.String(), func(t *testing.T) {
			t.Parallel()
			random, seen := rand.New(rand.NewPCG(uint64(rule), 16)), map[string]int{}
			for judged := 0; judged < positions; {
				size := []int{9, 9, 9, 9, 9, 9, 10, 10, 10, 11, 11, 15, 20}[random.IntN(13)]
				g := gametest.PlaySized(t, rule, size, "")
				s, b := &sheet{omok: rule == game.Omok, seen: seen}, from(g)
				for _, p := range g.Legal() {
					s.marks[onSheet(p)] = '.'
				}
				// Each side leans to a spot of its own, some games more than others, so that shapes crowd together.
				spots, lean := [2]game.Point{}, 1+random.IntN(12)
				for i := range spots {
					spots[i] = game.Point{Col: random.IntN(size), Row: random.IntN(size)}
				}
				for ; judged < positions && !g.Over() && g.Len() < 80; judged++ {
					quiet := s.compare(t, g, b)
					if len(quiet) == 0 {
						break
					}
					p := nearestOf(random, quiet, lean, spots[g.Len()%2])
					s.marks[onSheet(p)] = "XO"[g.Len()%2]
					b.Play(At(p))
					g, _ = g.Play(p)
				}
			}
			t.Log(seen)
			for _, name := range cases {
				if seen[name] < positions/200 {
					t.Errorf("%q came about only %d times", name, seen[name])
				}
			}
		})
	}
}

// nearestOf draws some of the points, and returns the nearest to a spot.
func nearestOf(random *rand.Rand, points []game.Point, draws int, spot game.Point) game.Point {
	away := func(p game.Point) int { return (p.Col-spot.Col)*(p.Col-spot.Col) + (p.Row-spot.Row)*(p.Row-spot.Row) }
	drawn := make([]game.Point, draws)
	for i := range drawn {
		drawn[i] = points[random.IntN(len(points))]
	}
	return slices.MinFunc(drawn, func(p, q game.Point) int { return away(p) - away(q) })
}
