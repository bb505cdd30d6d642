package solver

import (
	"math/rand/v2"
	"testing"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/eval"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func from(g game.Game) *board.Board { return board.From(eval.Default(g.Rule()), g, 0) }

// holds checks a proof by the rules alone: the solver names the attacker's moves,
// and the defender tries every legal point on the board.
func holds(t *testing.T, s *Threats, g game.Game, b *board.Board, checked map[uint64]bool) bool {
	t.Helper()
	if checked[b.Hash()] {
		return true
	}
	proof, _ := s.Solve(b, budget.Limit{Nodes: 200_000})
	if proof.Plies == 0 {
		t.Errorf("%v on %d: no win is left after %v", g.Rule(), g.Size(), g.Moves())
		return false
	}
	attacked, err := g.Play(proof.Line[0].Point())
	if err != nil || attacked.Over() {
		return attacked.Winner() == g.Turn()
	}
	checked[b.Hash()] = true
	b.Play(proof.Line[0])
	defer b.Undo()
	for _, p := range attacked.Legal() {
		defended, _ := attacked.Play(p)
		b.Play(board.At(p))
		// Trusting the last shortcut keeps the tree small; the next test checks it in full.
		ok := !defended.Over() && (proof.Plies > 5 && b.WinsIn() > 0 || holds(t, s, defended, b, checked))
		b.Undo()
		if !ok {
			return false
		}
	}
	return true
}

func checkProofs(t *testing.T, shortest, longest, wanted int) {
	t.Helper()
	for _, rule := range game.Rules() {
		found := 0
		for seed := uint64(0); found < wanted; seed++ {
			if seed > 5000 {
				t.Fatalf("%v: only %d wins were found", rule, found)
			}
			g := gametest.Crowded(t, rule, 9, 12+int(seed%25), seed)
			s, b := NewThreats(1<<18), from(g)
			if proof, _ := s.Solve(b, budget.Limit{Nodes: 2000}); proof.Plies >= shortest && proof.Plies <= longest {
				if found++; !holds(t, s, g, b, map[uint64]bool{}) {
					t.Errorf("%v: the win after %v can be defended", rule, g.Moves())
				}
			}
		}
	}
}

func TestLongProofsHoldAgainstEveryDefence(t *testing.T)  { checkProofs(t, 7, 13, 8) }
func TestShortProofsHoldAgainstEveryDefence(t *testing.T) { checkProofs(t, 3, 5, 6) }

func TestNoWinIsClaimedWhereThereIsNone(t *testing.T) {
	for name, moves := range map[string]string{
		"a lone two":                     "h8 a1 i8 a15",
		"the block makes a four":         "e8 d8 f8 i7 g8 i6 h9 i5 h10 a1 i4 a15",
		"the opponent's four comes next": "h8 a1 i8 a2 j8 a3 o15 a4 a5 b1 o1 c1 m1 d1",
	} {
		g := gametest.Play(t, game.Freestyle, moves)
		if move, plies := new(Fours).Win(from(g), MaxFours); plies > 0 {
			t.Errorf("%s: fours win at %v in %d", name, move, plies)
		}
	}
	if proof, _ := NewThreats(1<<16).Solve(from(gametest.Play(t, game.Freestyle, "h8 h9")), budget.Limit{}); proof.Plies > 0 {
		t.Errorf("one stone wins by %v", proof.Line)
	}
}

func TestFoursGiveUpOnABoardFullOfThreesAndMayTryAgain(t *testing.T) {
	g := gametest.Play(t, game.Caro, "b7 i15 k12 j12 a2 j7 b12 n8 c1 e15 c4 c10 m13 m8 m15 o13 h1 e6 o5 e8 h3 b11 n7 d6 b6 n1 b15 e1 m1 m12 e4 o15 "+
		"l14 i3 h14 h13 c14 f7 i8 g2 e11 f4 f13 a9 j2 d4 j14 o3 h5 m4 h12 j5 f9 f2 a6 b8 h10 g8 n13 g14 b9 k15 i4 o12 "+
		"d7 k9 d9 k2 j1 n10 m3 g6 h11 i13 b1 h7 n14 k5 c12 h4 a4 k13 g3 k11 g7")
	b := board.From(eval.Default(g.Rule()), g, 2) // this symmetry meets the fours in their worst order
	var fours Fours
	// The second try would take no nodes if the first were remembered as a failure.
	for try := range 2 {
		fours.Nodes = 0
		if _, plies := fours.Win(b, MaxFours); plies > 0 || fours.Nodes < maxStones || fours.Nodes > 2*maxStones {
			t.Errorf("try %d took %d nodes, for a win in %d plies", try+1, fours.Nodes, plies)
		}
	}
}

// Black's block on f13 makes i10 a double three, and white's next four, on another line, needs a block there.
func TestFoursFindAPointThatABlockMakesForbiddenUnderOmok(t *testing.T) {
	g := gametest.Play(t, game.Omok, "g11 f10 c9 e10 e11 f11 d10 f12 f9 d9 g12 e8 f7 g10 h9")
	first, plies := new(Fours).Win(from(g), 2)
	if first.Point().String() != "f14" || plies != 5 {
		t.Errorf("got %v in %d plies", first.Point(), plies)
	}
	trapped := gametest.Play(t, game.Omok, "g11 f10 c9 e10 e11 f11 d10 f12 f9 d9 g12 e8 f7 g10 h9 f14 f13 h10")
	if _, err := trapped.Play(game.Point{Col: 8, Row: 9}); err == nil {
		t.Error("the rules let black block on i10")
	}
}

func TestSkippingDeadEndsFindsNearlyEveryWinWithFewerStones(t *testing.T) {
	gametest.SkipIfShort(t)
	var wins, missed int
	plain, skipping := Fours{}, Fours{SkipDeadEnds: true}
	random, b := rand.New(rand.NewPCG(1, 1)), board.New(eval.Default(game.Freestyle), game.DefaultSize)
	for range 10_000 { // games of moves that look good, which leave many threes about
		if b.WinsIn() > 0 || b.Plies() > 80 {
			b.UndoTo(0)
		}
		moves, _ := b.Choices()
		b.Rank(moves)
		b.Play(moves[random.IntN(min(len(moves), 2))])
		_, want := plain.Win(b, MaxFours)
		_, got := skipping.Win(b, MaxFours)
		if want > 5 {
			wins++
		}
		if want > 0 && got == 0 {
			missed++
		}
	}
	if wins < 30 || missed > wins/20 || skipping.Nodes > plain.Nodes*3/4 {
		t.Errorf("it missed %d of %d long wins, with %d stones against %d", missed, wins, skipping.Nodes, plain.Nodes)
	}
}
