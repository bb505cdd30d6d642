package game_test

import (
	"reflect"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
)

func newGame(t *testing.T, rule game.Rule, size int, moves []game.Point) game.Game {
	t.Helper()
	g, err := game.New(rule, size, moves...)
	if err != nil {
		t.Fatalf("%s: %v", record.FormatList(moves), err)
	}
	return g
}

func play(t *testing.T, g game.Game, p game.Point) game.Game {
	t.Helper()
	next, err := g.Play(p)
	if err != nil {
		t.Fatalf("%v after %s: %v", p, record.FormatList(g.Moves()), err)
	}
	return next
}

func allPoints(size int) []game.Point {
	var points []game.Point
	for col := range size {
		for row := range size {
			points = append(points, game.Point{Col: col, Row: row})
		}
	}
	return points
}

// snapshot is what a caller can see of a game. It shares no memory with it.
type snapshot struct {
	Rule                   game.Rule
	Moves, Line, Forbidden string
	Stones                 []game.Color
	Turn, Winner           game.Color
	Over                   bool
}

func snap(g game.Game) snapshot {
	s := snapshot{
		Rule:      g.Rule(),
		Moves:     record.FormatList(g.Moves()),
		Line:      record.FormatList(g.WinningLine()),
		Forbidden: record.FormatList(g.Forbidden()),
		Turn:      g.Turn(),
		Winner:    g.Winner(),
		Over:      g.Over(),
	}
	for _, p := range allPoints(g.Size()) {
		s.Stones = append(s.Stones, g.At(p))
	}
	return s
}

func wantSnapshot(t *testing.T, g game.Game, want snapshot) {
	t.Helper()
	if got := snap(g); !reflect.DeepEqual(got, want) {
		t.Fatalf("the game is\n%+v\nwant\n%+v", got, want)
	}
}

func wantSame(t *testing.T, got, want game.Game) {
	t.Helper()
	wantSnapshot(t, got, snap(want))
}
