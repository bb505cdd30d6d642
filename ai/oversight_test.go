package ai_test

import (
	"slices"
	"strings"
	"testing"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// Positions with white to move. In each, white has a three to make near black's last move.
const (
	straightThree = "h8 h10 i8 i10 j8"
	diagonalThree = "f6 h10 g7 i10 h8"
	// Black's three on the third row is older than the stone on j11.
	distantThree    = "c3 h10 d3 i10 e3 a15 j11"
	ownDistantThree = "h10 c3 i10 d3 a15 e3 o1 o15 j11"
)

// misses counts the seeds of 200 with which a level plays none of the wanted points.
func misses(t *testing.T, level ai.Level, moves, want string) (count int) {
	t.Helper()
	g := gametest.Play(t, game.Freestyle, moves)
	for seed := range uint64(200) {
		if !slices.Contains(strings.Fields(want), choose(t, g, level, seed).String()) {
			count++
		}
	}
	return count
}

func TestEachOversightHidesOnlyItsKindOfThreat(t *testing.T) {
	for name, c := range map[string]struct {
		moves, want    string
		diagonal, afar bool
	}{
		"a straight three":             {moves: straightThree, want: "g8 k8"},
		"a diagonal three":             {moves: diagonalThree, want: "e5 i9", diagonal: true},
		"a distant three":              {moves: distantThree, want: "b3 f3", afar: true},
		"its own distant three":        {moves: ownDistantThree, want: "b3 f3", afar: true},
		"a distant diagonal four":      {moves: "b2 a1 c3 h10 d4 i10 e5 a15 j11", want: "f6"},
		"its own distant five":         {moves: "a1 b2 h10 c3 i10 d4 a15 e5 j11", want: "f6"},
		"a three, and nothing in view": {moves: "a1 h8 a15 i8 o1 j8 o15", want: "g8 k8"},
	} {
		diagonal, afar := untimed()["medium"], untimed()["medium"]
		diagonal.MissDiagonal, afar.MissFar = 0.5, 0.5
		for level, hides := range map[ai.Level]bool{diagonal: c.diagonal, afar: c.afar} {
			if n := misses(t, level, c.moves, c.want); hides && (n < 75 || n > 125) || !hides && n > 0 {
				t.Errorf("%s: with chances of %v and %v, it was missed %d times in 200", name, level.MissDiagonal, level.MissFar, n)
			}
		}
	}
}

func TestOversightsGetRarerFromLevel2ToMedium(t *testing.T) {
	for moves, want := range map[string]string{diagonalThree: "e5 i9", distantThree: "b3 f3"} {
		var counts []int
		for _, name := range []string{"level2", "level3", "medium"} {
			counts = append(counts, misses(t, untimed()[name], moves, want))
		}
		if counts[0] <= counts[1] || counts[1] == 0 || counts[2] > 0 {
			t.Errorf("after %s, the levels missed the three %v times in 200", moves, counts)
		}
	}
}

// hasPurpose reports whether a move could build or hinder a five: it touches a stone,
// or two stones of one color lie in line with it within reach.
func hasPurpose(g game.Game, move game.Point) bool {
	return slices.Contains(inLineWith(g, game.Black, 2), move) || slices.Contains(inLineWith(g, game.White, 2), move) ||
		slices.ContainsFunc(g.Moves(), func(p game.Point) bool {
			return max(p.Col-move.Col, move.Col-p.Col, p.Row-move.Row, move.Row-p.Row) <= 1
		})
}

func TestLevel2AndLevel3NeverPlayNonsense(t *testing.T) {
	gametest.SkipIfShort(t)
	var misled int
	for _, name := range []string{"level2", "level3"} {
		level, careful := untimed()[name], untimed()[name]
		// So small a chance never comes up, but draws the same random numbers.
		careful.MissDiagonal, careful.MissFar = 1e-18, 1e-18
		for seed, p := range problemsUnder(measuredRules, 40, 5) {
			for g := p.game; !g.Over() && g.Len() < p.game.Len()+30; {
				seed := uint64(seed<<16 + g.Len())
				move := choose(t, g, level, seed)
				if move != choose(t, g, careful, seed) {
					misled++
				}
				// Only a lost side may leave a five to be made.
				if v := verdict(g, move); !hasPurpose(g, move) || hasFive(g) && v != 1 || v == -2 && canStopEveryFive(g) {
					t.Errorf("%s: %s played %v", describe(g), name, move)
				}
				next, err := g.Play(move)
				if err != nil {
					t.Fatalf("%s: %s played %v: %v", describe(g), name, move, err)
				}
				g = next
			}
		}
	}
	if misled < 100 {
		t.Errorf("only %d moves came of an oversight", misled)
	}
}

func canStopEveryFive(g game.Game) bool {
	return slices.ContainsFunc(g.Legal(), func(p game.Point) bool { return verdict(g, p) != -2 })
}
