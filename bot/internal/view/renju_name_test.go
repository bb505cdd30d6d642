package view

import (
	"testing"

	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// Two starts are one opening just if their second stones are alike, and their third is as far from the other two.
func TestEveryStartWithinTheZonesHasOneOf26Names(t *testing.T) {
	center := game.Point{Col: 7, Row: 7}
	squared := func(a, b game.Point) int { return (a.Col-b.Col)*(a.Col-b.Col) + (a.Row-b.Row)*(a.Row-b.Row) }
	byShape, names := map[[3]int]string{}, map[string]bool{}
	for n := range 15 * 15 * 15 * 15 {
		second, third := game.Point{Col: n % 15, Row: n / 15 % 15}, game.Point{Col: n / 225 % 15, Row: n / 3375}
		g, err := game.New(game.Renju, 15, center, second, third)
		if err != nil {
			continue
		}
		name, shape := renjuOpening(g), [3]int{squared(center, second), squared(center, third), squared(second, third)}
		if other, seen := byShape[shape]; seen && other != name || (name != "") != (shape[0] <= 2 && shape[1] <= 8) {
			t.Fatalf("%v is %q", g.Moves(), name)
		}
		if byShape[shape] = name; name != "" {
			names[name] = text.English().Has("renju." + name)
		}
	}
	for name, hasWords := range names {
		if !hasWords || len(names) != 26 {
			t.Errorf("%s, of %d names, has words: %v", name, len(names), hasWords)
		}
	}
}

func TestKnownOpeningsHaveTheirNames(t *testing.T) {
	for moves, want := range map[string]string{
		"h8 h9 i9": "kagetsu", "h8 g8 g7 a1": "kagetsu", "h8 i9 i7": "hogetsu", "h8 g7 j10": "suisei", "h8 h9 h6": "zuisei", "h8 h9": "", "g8 h9 i9": "",
	} {
		if got := renjuOpening(gametest.Play(t, game.Renju, moves)); got != want {
			t.Errorf("%s is %q, want %q", moves, got, want)
		}
	}
}
