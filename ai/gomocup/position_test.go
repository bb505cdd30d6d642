package gomocup

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
)

func points(t *testing.T, list string) []game.Point {
	t.Helper()
	moves, err := record.ParseList(list, game.DefaultSize)
	if err != nil {
		t.Fatal(err)
	}
	return moves
}

func wantArranged(t *testing.T, pos position, empty game.Game) {
	t.Helper()
	g, err := pos.arrange(empty)
	if err != nil || g.Len() != len(pos.black)+len(pos.white) ||
		slices.ContainsFunc(pos.black, func(p game.Point) bool { return g.At(p) != game.Black }) ||
		slices.ContainsFunc(pos.white, func(p game.Point) bool { return g.At(p) != game.White }) {
		t.Errorf("%v under %v became %v, %v", pos, empty.Rule(), g.Moves(), err)
	}
}

func TestArrangeFindsALegalOrder(t *testing.T) {
	const scattered = "a1 a3 a5 a7 a9 a11"
	for _, test := range []struct {
		rule     game.Rule
		black    string
		possible bool
	}{
		{game.Renju, "g8 i8 h7 h9 o1 o3 h8", true}, // the last would be a double three
		{game.Standard, "c8 d8 e8 f8 g8 h8", true}, // the fifth would win
		{game.Renju, "c8 d8 e8 f8 g8 h8", false},
		{game.Freestyle, "c8 d8 e8 f8 g8 o1", false},
		{game.Freestyle, "c8 d8", false},
	} {
		empty, _ := game.New(test.rule, game.DefaultSize)
		pos := position{points(t, test.black), points(t, scattered)}
		if test.possible {
			wantArranged(t, pos, empty)
		} else if _, err := pos.arrange(empty); err == nil {
			t.Errorf("%s is accepted under %v", test.black, test.rule)
		}
	}
}

func TestArrangeBlocksAFiveBeforeItIsMade(t *testing.T) {
	empty, _ := game.New(game.Caro, game.DefaultSize)
	for _, white := range []string{"a1 a3 f8 l8", "a1 a3 a5 f8 l8", "f8 a1 a3 a5 l8"} {
		wantArranged(t, position{points(t, "g8 h8 i8 j8 k8"), points(t, white)}, empty)
	}
	wantArranged(t, position{points(t, "a1 a3 a5 a7 f8 l8"), points(t, "g8 h8 i8 j8 k8")}, empty)
}

func TestArrangeRestoresShuffledGames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rules := slices.Sorted(maps.Keys(ruleBits))
	for i := range 400 {
		empty, _ := game.New(rules[i%len(rules)], game.MinSize)
		g := empty
		for range 150 {
			p := game.Point{Col: random.IntN(g.Size()), Row: random.IntN(g.Size())}
			if next, err := g.Play(p); err == nil && !next.Over() {
				g = next
			}
		}
		pos := positionOf(g)
		for _, side := range [][]game.Point{pos.black, pos.white} {
			random.Shuffle(len(side), func(i, j int) { side[i], side[j] = side[j], side[i] })
		}
		wantArranged(t, pos, empty)
	}
}
