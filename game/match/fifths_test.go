package match_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
)

var everyStart = flag.Bool("every-start", false, "compare the symmetrical fifths of all four-stone starts, and not of a sample")

// fourStoneStarts returns each of renju's 26 openings with each fourth stone.
func fourStoneStarts(t *testing.T) (starts []game.Game) {
	for second, thirds := range map[string]string{
		"h9": "h10 i10 j10 i9 j9 i8 j8 h7 i7 j7 h6 i6 j6", "i9": "j10 j9 j8 j7 j6 i8 i7 i6 h7 h6 g7 g6 f6",
	} {
		for third := range strings.FieldsSeq(thirds) {
			three := gametest.Play(t, game.Renju, "h8 "+second+" "+third)
			for _, fourth := range three.Legal() {
				start, _ := three.Play(fourth)
				starts = append(starts, start)
			}
		}
	}
	return starts
}

func TestSymmetricalFifthsAgainstASeparateMethod(t *testing.T) {
	starts, compared, symmetrical, clashes := fourStoneStarts(t), 0, 0, 0
	for _, start := range starts {
		free, byShape := start.Legal(), map[[5]int][]game.Point{}
		fourth, _ := start.Last()
		if near := max(fourth.Col-7, 7-fourth.Col, fourth.Row-7, 7-fourth.Row) <= 1; !near && !*everyStart {
			continue
		}
		for _, p := range free {
			shape := gametest.Shape(start.Moves(), p)
			byShape[shape] = append(byShape[shape], p)
		}
		for _, alike := range byShape {
			unlike := slices.DeleteFunc(slices.Clone(free), func(p game.Point) bool { return slices.Contains(alike, p) })
			for i, p := range alike {
				if twin, found := match.Twin(start, unlike, p); found {
					t.Fatalf("after %v, %v and %v clash", start.Moves(), p, twin)
				}
				for _, other := range slices.Delete(slices.Clone(alike), i, i+1) {
					if twin, _ := match.Twin(start, append(unlike[:1:1], other), p); twin != other {
						t.Fatalf("after %v, %v and %v do not clash", start.Moves(), p, other)
					}
					clashes++
				}
			}
		}
		compared++
		if len(byShape) < len(free) {
			symmetrical++
		}
	}
	if len(starts) != 5772 || symmetrical == 0 || symmetrical == compared {
		t.Errorf("of %d starts, %d were compared and %d symmetrical", len(starts), compared, symmetrical)
	}
	t.Logf("%d starts, of which %d are symmetrical, with %d pairs that clash", compared, symmetrical, clashes/2)
}
