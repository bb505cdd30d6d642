package network

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// answers returns all that a state says of a position.
func answers(s *State, b *board.Board) []int32 {
	moves := b.AppendOthers(b.AppendCandidates(nil))
	worth := make([]int32, len(moves))
	s.Rate(worth, b, moves)
	return append(worth, int32(s.Evaluate(b)))
}

func fresh(b *board.Board) *State {
	s := new(State)
	s.Reset(Default(b.Rule()), b)
	return s
}

func TestAStateThatFollowsAnyJumpAgreesWithAFreshOne(t *testing.T) {
	gametest.SkipIfShort(t)
	random, follower := rand.New(rand.NewPCG(1, 1)), new(State)
	for _, rule := range game.Rules() {
		for _, size := range []int{game.MinSize, game.DefaultSize, game.MaxSize} {
			b := board.New(eval.Default(rule), size)
			follower.Reset(Default(rule), b)
			for range 100 {
				for range min(random.IntN(8), size*size-b.Empties()) {
					b.Undo()
				}
				for range min(random.IntN(14), b.Empties()) {
					empty := b.AppendOthers(b.AppendCandidates(nil))
					b.Play(empty[random.IntN(len(empty))])
				}
				if got, want := answers(follower, b), answers(fresh(b), b); !slices.Equal(got, want) {
					t.Fatalf("%v, size %d, %d empty: got %v, want %v", rule, size, b.Empties(), got, want)
				}
			}
		}
	}
}

func TestTurningTheBoardChangesNoValue(t *testing.T) {
	corrected := false
	for seed, rule := range game.Rules() {
		g := gametest.Crowded(t, rule, 11, 30, uint64(seed))
		plain := board.From(eval.Default(rule), g, 0)
		want := fresh(plain).Evaluate(plain)
		corrected = corrected || want != plain.Evaluate()
		for symmetry := range board.Symmetry(board.Symmetries) {
			if b := board.From(eval.Default(rule), g, symmetry); fresh(b).Evaluate(b) != want {
				t.Errorf("%v, symmetry %d: got %d, want %d", rule, symmetry, fresh(b).Evaluate(b), want)
			}
		}
	}
	if !corrected {
		t.Error("the network corrects nothing, so nothing was compared")
	}
}

func TestPointsFarFromTheStonesCountForNothing(t *testing.T) {
	const moves = "d4 e5 c5 e3 f4 b2"
	small := board.From(eval.Default(game.Freestyle), gametest.PlaySized(t, game.Freestyle, 15, moves), 0)
	large := board.From(eval.Default(game.Freestyle), gametest.PlaySized(t, game.Freestyle, 20, moves), 0)
	if got, want := fresh(large).Evaluate(large), fresh(small).Evaluate(small); got != want {
		t.Errorf("%d on the large board, but %d on the small one", got, want)
	}
}

func TestAFileOfAnotherShapeIsRefused(t *testing.T) {
	if !bytes.Equal(Shipped(game.Freestyle).Encode(), generalFile) {
		t.Error("the weights changed on their way through a file")
	}
	for _, file := range [][]byte{nil, generalFile[2:], append(Shipped(game.Freestyle).Encode(), 0, 0)} {
		if _, err := Decode(file); err == nil {
			t.Errorf("%d bytes were accepted", len(file))
		}
	}
}

// Scattered stones on the largest board give the most points something to say.
func TestTheShippedWeightsOverflowNoSum(t *testing.T) {
	gametest.SkipIfShort(t)
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 10 * len(game.Rules()) {
		b := board.New(eval.Default(game.Rules()[i%len(game.Rules())]), game.MaxSize)
		s := fresh(b)
		for range 160 {
			empty := b.AppendOthers(b.AppendCandidates(nil))
			b.Play(empty[random.IntN(len(empty))])
			// Wrapping would make a sum negative, since one stone cannot add the whole range.
			if s.follow(b); slices.Min(s.pooled[:]) < 0 {
				t.Fatalf("%v, %d empty: the sums are %v", b.Rule(), b.Empties(), s.pooled)
			}
		}
	}
}

func TestUpdateGivesTheNumbersOfPlainGo(t *testing.T) {
	if !vectorized {
		t.Skip("this CPU runs only the plain Go")
	}
	random, lines := rand.New(rand.NewPCG(4, 4)), Default(game.Renju).lines
	var kinds [board.Cells][4]Kind
	got, want := new(State), new(State)
	for count := range 200 {
		changes := make([]change, count)
		for i := range changes {
			p := board.Pos(board.Cells - 1 - 37*random.IntN(28))
			kind := &kinds[p][random.IntN(4)]
			changes[i] = change{p, *kind, Kind(random.IntN(len(lines)))}
			*kind = changes[i].to
		}
		update(&got.pooled, &got.points, lines, changes)
		if updateGo(&want.pooled, &want.points, lines, changes); got.pooled != want.pooled || got.points != want.points {
			t.Fatalf("after %d changes the sums are %v, want %v", count, got.pooled, want.pooled)
		}
	}
}

// The numbers are of every size, so that the twins must also overflow alike.
func TestRateAndMultiplyGiveTheNumbersOfPlainGo(t *testing.T) {
	if !vectorized {
		t.Skip("this CPU runs only the plain Go")
	}
	random := rand.New(rand.NewPCG(2, 2))
	for shift := range 16 {
		scramble := func(numbers []int16) {
			for i := range numbers {
				numbers[i] = int16(random.Uint32()) >> shift
			}
		}
		points, lines := new(grid), make([]vector, 2)
		for _, vectors := range [][]vector{points[:], lines} {
			for i := range vectors {
				scramble(vectors[i][:])
			}
		}
		var moves []board.Pos
		for range 7 * shift { // at first, none
			moves = append(moves, board.Pos(random.IntN(board.Cells)))
		}
		worth, wantWorth := make([]int32, len(moves)), make([]int32, len(moves))
		rate(worth, points, moves, &lines[0])
		if rateGo(wantWorth, points, moves, &lines[0]); !slices.Equal(worth, wantWorth) {
			t.Errorf("shift %d: rate gives %v, want %v", shift, worth, wantWorth)
		}

		var bias, out, wantOut layer
		weights := make([]block, Channels/2)
		for i := range len(weights) * Hidden {
			scramble(weights[i/Hidden][i%Hidden][:])
		}
		scramble(bias[:])
		multiply(&out, &bias, weights, lines[1][:])
		if multiplyGo(&wantOut, &bias, weights, lines[1][:]); out != wantOut {
			t.Errorf("shift %d: multiply gives %v, want %v", shift, out, wantOut)
		}
	}
}
