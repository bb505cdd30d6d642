package game_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"gomokubot/game"
)

func TestAPassGivesUpTheMoveUnderEveryRule(t *testing.T) {
	h8, i9 := game.Point{Col: 7, Row: 7}, game.Point{Col: 8, Row: 8}
	for _, rule := range game.Rules() {
		g, err := game.New(rule, 15, game.Pass, h8, game.Pass, i9, game.Pass, game.Pass)
		if err != nil || g.At(h8) != game.White || g.At(i9) != game.White || g.Turn() != game.Black || g.Over() || !slices.Equal(g.Stones(), []game.Point{h8, i9}) {
			t.Fatalf("%v: got %v, %v", rule, g.Moves(), err)
		}
		var read game.Game
		data, _ := json.Marshal(g)
		if err := json.Unmarshal(data, &read); err != nil || !slices.Equal(read.Moves(), g.Moves()) {
			t.Errorf("%s reads as %v, %v", data, read.Moves(), err)
		}
		if back := g.Undo(3); back.At(i9) != game.None || back.At(h8) != game.White || back.Turn() != game.White {
			t.Errorf("after an undo: %v", back.Moves())
		}
	}
}

func TestPassesAreBounded(t *testing.T) {
	g, err := game.New(game.Freestyle, 9, slices.Repeat([]game.Point{game.Pass}, 81)...)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := g.Play(game.Pass); !errors.Is(err, game.ErrTooManyPasses) {
		t.Errorf("got %v", err)
	}
	if _, err := g.Undo(1).Play(game.Pass); err != nil {
		t.Errorf("after an undo: %v", err)
	}
}
