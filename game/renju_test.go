package game_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
	"gomokubot/internal/refdata"
)

func TestFouls(t *testing.T) {
	tests := []struct {
		name, moves, point string
		want               game.Foul
	}{
		{"overline", "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9", "f8", game.Overline},
		{"double three", "g8 a1 i8 a3 h7 a5 h9 a7", "h8", game.DoubleThree},
		{"double three, both split", "e8 a1 f8 a3 h10 a5 h11 a7", "h8", game.DoubleThree},
		{"a three with no room is no three", "g8 e8 i8 k8 h7 a5 h9 a7", "h8", game.NoFoul},
		{"a three against the edge is no three", "a8 o1 b8 o3 c7 o5 c9 o7", "c8", game.NoFoul},
		{"double four", "e8 d8 f8 h4 g8 a1 h5 a3 h6 a5 h7 a7", "h8", game.DoubleFour},
		{"double four on one line", "e8 a1 g8 a3 i8 a5 k8 a7", "h8", game.DoubleFour},
		{"a straight four is one four", "e8 a1 f8 a3 g8 a5", "h8", game.NoFoul},
		{"four and three", "e8 a1 f8 a3 g8 a5 h7 a7 h9 a9", "h8", game.NoFoul},
		{"the only block of a four", "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1", "g7", game.DoubleThree},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			g, p := gametest.Play(t, game.Renju, test.moves), gametest.Point(t, test.point)
			var want error
			if test.want != game.NoFoul {
				want = game.FoulError{Foul: test.want}
			}
			if _, err := g.Play(p); !errors.Is(err, want) {
				t.Errorf("Play gave %v, want %v", err, want)
			}
			forbidden, legal := slices.Contains(g.Forbidden(), p), slices.Contains(g.Legal(), p)
			if forbidden != (want != nil) || legal == forbidden {
				t.Errorf("in Forbidden: %t, in Legal: %t", forbidden, legal)
			}
			for _, rule := range []game.Rule{game.Freestyle, game.Standard} {
				play(t, gametest.Play(t, rule, test.moves), p)
			}
		})
	}
}

func TestFoulsAreNamed(t *testing.T) {
	for foul, name := range map[game.Foul]string{
		game.Overline: "overline", game.DoubleFour: "double four", game.DoubleThree: "double three",
	} {
		if got, want := (game.FoulError{Foul: foul}).Error(), "the point is forbidden to black ("+name+")"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNothingIsForbiddenToWhite(t *testing.T) {
	h8 := gametest.Point(t, "h8")
	play(t, gametest.Play(t, game.Renju, "a1 g8 a3 i8 a5 h7 a7 h9 a9"), h8)

	g := gametest.Play(t, game.Renju, "g8 a1 i8 a3 h7 a5 h9")
	if !slices.Contains(g.Forbidden(), h8) {
		t.Error("black's forbidden point is not listed on white's turn")
	}
	play(t, g, h8)
}

func TestForbiddenPointsOfTheSample(t *testing.T) {
	checkForbidden(t, readSample(t))
}

func TestForbiddenPointsOfTheReferenceData(t *testing.T) {
	gametest.SkipIfShort(t)
	checkForbidden(t, parsePositions(t, refdata.Read(t, "renju-forbidden.jsonl")))
}

// position has black to move. Rapfi and a separate checker agree on its forbidden points.
type position struct {
	Moves     string       `json:"moves"`
	Forbidden []game.Point `json:"forbidden"`
}

func readSample(t *testing.T) []position {
	t.Helper()
	data, err := os.ReadFile("testdata/renju-forbidden.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return parsePositions(t, data)
}

func parsePositions(t *testing.T, data []byte) []position {
	t.Helper()
	var positions []position
	for line := range bytes.Lines(data) {
		var p position
		if err := json.Unmarshal(line, &p); err != nil {
			t.Fatal(err)
		}
		positions = append(positions, p)
	}
	if len(positions) == 0 {
		t.Fatal("the file has no positions")
	}
	return positions
}

func checkForbidden(t *testing.T, positions []position) {
	t.Helper()
	for i, p := range positions {
		got := gametest.Play(t, game.Renju, p.Moves).Forbidden()
		if !sameSet(got, p.Forbidden) {
			t.Errorf("line %d, %s: forbidden %q, want %q", i+1, p.Moves, record.FormatList(got), record.FormatList(p.Forbidden))
		}
	}
}

func sameSet(a, b []game.Point) bool {
	return len(a) == len(b) && !slices.ContainsFunc(b, func(p game.Point) bool { return !slices.Contains(a, p) })
}
