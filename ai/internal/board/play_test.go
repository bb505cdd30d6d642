package board

import (
	"slices"
	"testing"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

func TestReshapeGivesTheBoardOfPlainGo(t *testing.T) {
	if !vectorized {
		t.Skip("this CPU runs only the plain Go")
	}
	eachPosition(t, 12, func(t *testing.T, _ game.Game, got *Board) {
		want := new(*got)
		for i, p := range empties(got) { // to the last point, so that the edges are met and the log is fullest
			got.toggle(p, pattern.Side(i%2).Stone())
			want.toggle(p, pattern.Side(i%2).Stone())
			if gain, wanted := reshape(got, p), reshapeGo(want, p); gain != wanted || got.frame != want.frame {
				t.Fatalf("%v gains %v and leaves %+v, want %v and %+v", p, gain, got.frame, wanted, want.frame)
			}
		}
		if *got != *want {
			t.Error("the points or the log differ")
		}
	})
}

// The assembly does not check the bounds of the log.
func TestTheLogHoldsTheLongestGame(t *testing.T) {
	b := New(eval.Default(game.Standard), game.MaxSize)
	moves := slices.Collect(Points(game.MaxSize))
	b.PlayAll(moves)
	if b.changed >= maxChanges || !slices.Equal(b.AppendMoves(nil, 0), moves) {
		t.Errorf("a full board logs %d changes, and reads back %v", b.changed, b.AppendMoves(nil, 0))
	}
}
