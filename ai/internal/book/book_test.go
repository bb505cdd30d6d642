package book

import (
	"slices"
	"testing"

	"gomokubot/ai/internal/board"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestAnEntryServesEveryImageAndMoveOrder(t *testing.T) {
	g, move := gametest.Play(t, game.Renju, "h8 h9 j10"), gametest.Point(t, "i9")
	made := Book{}
	made.Add(g, move)
	b, err := Parse(made.String())
	if err != nil {
		t.Fatal(err)
	}
	for s := range board.Symmetry(board.Symmetries) {
		at := func(i int) game.Point { return s.Apply(g.Moves()[i], Size) }
		image, _ := game.New(game.Renju, Size, at(2), at(1), at(0))
		if got := b.Moves(image); !slices.Equal(got, []game.Point{s.Apply(move, Size)}) {
			t.Errorf("after %v: got %v", image.Moves(), got)
		}
	}
	for _, other := range []game.Game{gametest.Play(t, game.Standard, "h8 h9 j10"), gametest.PlaySized(t, game.Renju, 19, "h8 h9 j10")} {
		if got := b.Moves(other); got != nil {
			t.Errorf("%v on %d has the moves %v", other.Rule(), other.Size(), got)
		}
	}
}

func TestTheShippedBookLeadsToManyLegalOpenings(t *testing.T) {
	for _, rule := range []game.Rule{game.Freestyle, game.Standard, game.Renju} {
		ends := map[string]bool{}
		var follow func(g game.Game)
		follow = func(g game.Game) {
			moves := Default().Moves(g)
			if key, _ := Key(g); len(moves) == 0 {
				ends[key] = true
			}
			for _, move := range moves {
				next, err := g.Play(move)
				if err != nil {
					t.Fatalf("%v after %v: %v", move, g.Moves(), err)
				}
				follow(next)
			}
		}
		if follow(gametest.Play(t, rule, "h8")); len(ends) < 8 {
			t.Errorf("%v has only %d openings that differ by more than symmetry", rule, len(ends))
		}
	}
}
