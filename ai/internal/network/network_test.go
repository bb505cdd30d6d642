package network

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// answers returns all that a state says of a position.
func answers(s *State, b *board.Board) []int32 {
	moves := b.AppendOthers(b.AppendCandidates(nil))
	worth := make([]int32, len(moves))
	s.Rate(worth, b, moves)
	down, up := s.Doubts(b)
	return append(worth, int32(s.Evaluate(b)), int32(down), int32(up))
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

func TestTurningTheBoardChangesNoCorrection(t *testing.T) {
	corrected := false
	for seed, rule := range game.Rules() {
		g := gametest.Crowded(t, rule, []int{11, 12, 15, 16, 19, 20}[seed], 30, uint64(seed))
		correction := func(symmetry board.Symmetry) int {
			b := board.From(eval.Default(rule), g, symmetry)
			return fresh(b).Evaluate(b) - b.Evaluate()
		}
		want := correction(0)
		corrected = corrected || want != 0
		for symmetry := range board.Symmetry(board.Symmetries) {
			if got := correction(symmetry); got != want {
				t.Errorf("%v, symmetry %d: got %d, want %d", rule, symmetry, got, want)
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
			s.follow(b)
			var sums [Channels]int
			for _, tile := range &s.last().tiles {
				for channel, x := range tile {
					sums[channel] += int(x)
				}
			}
			if slices.Max(sums[:]) > math.MaxInt16 {
				t.Fatalf("%v, %d empty: the sums are %v", b.Rule(), b.Empties(), sums)
			}
		}
	}
}

func TestFollowingAGameGivesTheNumbersOfPlainGo(t *testing.T) {
	if !vectorized {
		t.Skip("this CPU runs only the plain Go")
	}
	for size := game.MinSize; size <= game.MaxSize; size++ {
		g := gametest.Crowded(t, game.Renju, size, 40, uint64(size))
		b := board.New(eval.Default(g.Rule()), size)
		s := fresh(b)
		for plies, p := range g.Moves() {
			before, want := s.grid, step{tiles: s.last().tiles}
			b.Play(board.At(p))
			s.follow(b)
			got := s.last()
			if advanceGo(&want, &before, s.tables, b.Changes(plies)); got.tiles != want.tiles || !slices.Equal(got.changes[:got.count], want.changes[:got.count]) {
				t.Fatalf("size %d, move %d: advance gives %v, want %v", size, plies+1, got, want)
			}

			var inputs, wantInputs [Inputs]int16
			crowd := &s.tables.heads[b.Turn()].crowd
			pool(&inputs, &got.tiles, TilesAcross(size), crowd)
			if poolGo(&wantInputs, &got.tiles, TilesAcross(size), crowd); inputs != wantInputs {
				t.Fatalf("size %d, move %d: pool gives %v, want %v", size, plies+1, inputs, wantInputs)
			}

			after, changes := before, got.changes[:got.count]
			s.applyLast()
			if applyGo(&after, s.tables.lines, changes); s.grid != after {
				t.Fatalf("size %d, move %d: apply differs", size, plies+1)
			}
			reverted := after
			revert(&reverted, s.tables.lines, changes)
			if revertGo(&after, s.tables.lines, changes); reverted != before || after != before {
				t.Fatalf("size %d, move %d: revert does not bring the grid back", size, plies+1)
			}
		}
	}
}

// The numbers are of every size, so that the twins must also overflow alike.
func TestTheLayersGiveTheNumbersOfPlainGo(t *testing.T) {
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
		for _, vectors := range [][]vector{points.points[:], lines} {
			for i := range vectors {
				scramble(vectors[i][:])
			}
		}
		for p := range points.spots {
			points.spots[p].point = uint16(random.IntN(board.MaxPoints))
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

		units, values := [2]layer{out, bias}, [2]layer{layer(lines[0]), layer(lines[1])}
		if got, want := weigh(&units, &values), weighGo(&units, &values); got != want {
			t.Errorf("shift %d: weigh gives %d, want %d", shift, got, want)
		}
	}
}

func TestACensusHasEachSidesCountsUpToTheirBound(t *testing.T) {
	bounded := false
	for seed, rule := range game.Rules() {
		b := board.From(eval.Default(rule), gametest.Crowded(t, rule, game.DefaultSize, 30+seed, uint64(seed)), 0)
		var census Census
		census.Take(b, 100)
		for side := pattern.Black; side <= pattern.White; side++ {
			own := census[int(side)*Width:]
			for threat := pattern.Forbidden; threat <= pattern.MakesFive; threat++ {
				bounded = bounded || b.Count(side, threat) > mostCounted
				if want := min(b.Count(side, threat), mostCounted) * CensusUnit / mostCounted; int(own[threat]) != want {
					t.Errorf("%v, side %d, threat %d: got %d, want %d", rule, side, threat, own[threat], want)
				}
			}
			if own[0] > 0 != (side == b.Turn()) {
				t.Errorf("%v: side %d has the value %d", rule, side, own[0])
			}
		}
	}
	if !bounded {
		t.Error("no count reached the bound")
	}
}
