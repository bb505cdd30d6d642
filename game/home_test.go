package game_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// setUp returns a game with the side to move, in which passes let each side have any number of stones.
func setUp(t *testing.T, rule game.Rule, side game.Color, own, opponent string) game.Game {
	t.Helper()
	g := newGame(t, rule, game.DefaultSize, nil)
	turnTo := func(c game.Color) {
		if g.Turn() != c {
			g = play(t, g, game.Pass)
		}
	}
	for i, stones := range []string{opponent, own} {
		for name := range strings.FieldsSeq(stones) {
			turnTo([]game.Color{side.Opponent(), side}[i])
			g = play(t, g, gametest.Point(t, name))
		}
	}
	turnTo(side)
	return g
}

func TestHomeRulesJudgeBothSidesAlike(t *testing.T) {
	const wins, goesOn, forbidden = "wins", "goes on", "is forbidden"
	h8 := gametest.Point(t, "h8")
	for _, c := range []struct {
		rule                      game.Rule
		name, own, opponent, want string
	}{
		{game.Omok, "five", "d8 e8 f8 g8", "", wins},
		{game.Omok, "a blocked five", "d8 e8 f8 g8", "c8 i8", wins},
		{game.Omok, "an overline", "e8 f8 g8 i8 j8", "", goesOn},
		{game.Omok, "3-3", "f8 g8 h6 h7", "", forbidden},
		{game.Omok, "3-3 with a split three", "e8 g8 h6 h7", "", forbidden},
		{game.Omok, "3-3 of split threes", "e8 f8 h5 h7", "", forbidden},
		{game.Omok, "a closed three is none", "f8 g8 h6 h7", "e8", goesOn},
		{game.Omok, "nor is one without room for an open four", "f8 g8 h6 h7", "d8 j8", goesOn},
		{game.Omok, "nor one whose four would have an overline at an end", "c8 f8 g8 k8 h6 h7", "", goesOn},
		{game.Omok, "nor one that only becomes two fours", "e8 g8 k8 h6 h7", "d8", goesOn},
		{game.Omok, "4-4", "e8 f8 g8 h5 h6 h7", "", goesOn},
		{game.Omok, "4-4 on one line", "e8 g8 i8 k8", "", goesOn},
		{game.Omok, "4-3", "e8 f8 g8 h6 h7", "", goesOn},
		{game.Omok, "4-3-3", "e8 f8 g8 h6 h7 i9 j10", "", forbidden},
		{game.Omok, "an overline excuses no 3-3", "e8 f8 g8 i8 j8 h6 h7 i9 j10", "", forbidden},
		{game.Omok, "five overrides 3-3", "d8 e8 f8 g8 h6 h7 i9 j10", "", wins},
		{game.Omok, "a three whose extension is 3-3 is none", "e8 f8 h9 h10 g6 g7 e10 f9", "", goesOn},
		{game.Omok, "a three whose extension is 4-4 counts", "e8 f8 h9 h10 g5 g6 g7", "", forbidden},
		{game.Omok, "a three whose extension is an overline counts", "e8 f8 h9 h10 g4 g5 g6 g7 g9", "", forbidden},
		{game.Omok, "a three whose extension wins is none", "e8 f8 h9 h10 g4 g5 g6 g7", "", goesOn},

		{game.Caro6, "five", "d8 e8 f8 g8", "", wins},
		{game.Caro6, "five blocked at one end", "d8 e8 f8 g8", "c8", wins},
		{game.Caro6, "five blocked at both ends", "d8 e8 f8 g8", "c8 i8", goesOn},
		{game.Caro6, "a stone further off is no block", "d8 e8 f8 g8", "c8 j8", wins},
		{game.Caro6, "six", "e8 f8 g8 i8 j8", "", wins},
		{game.Caro6, "six blocked at both ends", "e8 f8 g8 i8 j8", "d8 k8", wins},
		{game.Caro6, "nine", "d8 e8 f8 g8 i8 j8 k8 l8", "c8 m8", wins},
		{game.Caro6, "3-3", "f8 g8 h6 h7", "", goesOn},
		{game.Caro, "five blocked at both ends", "d8 e8 f8 g8", "c8 i8", goesOn},
		{game.Caro, "six", "e8 f8 g8 i8 j8", "", goesOn},
		{game.Caro, "six blocked at both ends", "e8 f8 g8 i8 j8", "d8 k8", goesOn},
		{game.Freestyle, "five blocked at both ends", "d8 e8 f8 g8", "c8 i8", wins},
		{game.Freestyle, "six blocked at both ends", "e8 f8 g8 i8 j8", "d8 k8", wins},
	} {
		for _, side := range []game.Color{game.Black, game.White} {
			t.Run(c.rule.String()+"/"+c.name+"/"+side.String(), func(t *testing.T) {
				g, got := setUp(t, c.rule, side, c.own, c.opponent), goesOn
				next, err := g.Play(h8)
				switch {
				case errors.Is(err, game.FoulError{Foul: game.DoubleThree}) && strings.Contains(err.Error(), side.String()):
					got = forbidden
				case err != nil:
					t.Fatal(err)
				case next.Winner() == side:
					got = wins
				}
				if got != c.want || slices.Contains(g.Forbidden(), h8) != (c.want == forbidden) {
					t.Errorf("h8 %s with %v marked, but want that it %s", got, g.Forbidden(), c.want)
				}
			})
		}
	}
}

func TestForbiddenPointsAreTheRestrictedSides(t *testing.T) {
	const forks = "f8 c12 g8 d12 h6 e10 h7 e11" // h8 for black, and e12 for white
	for _, c := range []struct {
		rule  game.Rule
		moves string
		side  game.Color
		point string
	}{
		{game.Omok, forks, game.Black, "h8"},
		{game.Omok, forks + " o1", game.White, "e12"},
		{game.Renju, forks + " o1", game.Black, "h8"},
	} {
		g := gametest.Play(t, c.rule, c.moves)
		if want := []game.Point{gametest.Point(t, c.point)}; g.Restricted() != c.side || !slices.Equal(g.Forbidden(), want) {
			t.Errorf("%v, %s: %v may not play %v, want %v and %v", c.rule, c.moves, g.Restricted(), g.Forbidden(), c.side, want)
		}
	}
	if g := gametest.Play(t, game.Caro6, forks); g.Restricted() != game.None || g.Forbidden() != nil {
		t.Errorf("caro6 forbids %v %v", g.Restricted(), g.Forbidden())
	}
}
