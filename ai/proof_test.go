package ai_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

type tactic struct {
	Rule     game.Rule
	Moves    string
	Winning  []game.Point
	Complete bool
}

func readTactics(tb testing.TB, data []byte) (tactics []tactic) {
	tb.Helper()
	for line := range bytes.Lines(data) {
		var t tactic
		if err := json.Unmarshal(line, &t); err != nil {
			tb.Fatal(err)
		}
		tactics = append(tactics, t)
	}
	return tactics
}

func sampleTactics(t *testing.T) []tactic {
	t.Helper()
	data, err := os.ReadFile("testdata/tactics.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return readTactics(t, data)
}

func master(nodes int) ai.Level {
	level := ai.Levels()["master"]
	level.Nodes, level.Time, level.MemoryMB, level.Book = nodes, time.Hour, 2, false
	return level
}

func bestLine(tb testing.TB, g game.Game, level ai.Level) ai.Line {
	tb.Helper()
	analysis, err := ai.Analyze(tb.Context(), g, level, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return analysis.Lines[0]
}

func TestMasterPlaysForcedWinsAndTheSolverProvesThem(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, tactic := range sampleTactics(t) {
		g := gametest.Play(t, tactic.Rule, tactic.Moves)
		level := master(200_000)
		if move := choose(t, g, level, 1); !slices.Contains(tactic.Winning, move) {
			t.Errorf("%v %s: played %v, want one of %v", tactic.Rule, tactic.Moves, move, tactic.Winning)
		}
		level.Solver = true
		line := bestLine(t, g, level)
		if line.Forced <= 0 || !slices.Contains(tactic.Winning, line.Moves[0]) {
			t.Errorf("%v %s: got %+v, want one of %v", tactic.Rule, tactic.Moves, line, tactic.Winning)
		}
		if _, err := game.New(g.Rule(), g.Size(), append(g.Moves(), line.Moves...)...); err != nil {
			t.Errorf("%s: the line %v cannot be played: %v", tactic.Moves, line.Moves, err)
		}
	}
}

func TestMasterTakesAnOpenFourAtOnce(t *testing.T) {
	for _, rule := range game.Rules() {
		for _, nodes := range []int{1, 300, 5000} {
			if move := choose(t, gametest.Play(t, rule, "h8 a1 i8 a3 j8 a5"), master(nodes), 1).String(); move != "g8" && move != "k8" {
				t.Errorf("%v, %d nodes: played %s", rule, nodes, move)
			}
		}
	}
}

func TestWhiteWinsByForcingBlackOntoAForbiddenPoint(t *testing.T) {
	// White's four at g3 or g8 can be blocked only at g7, where black would make a double three.
	const moves = "h8 g6 f6 g5 f7 g4 h7 a1 g2"
	for rule, want := range map[game.Rule][]string{game.Renju: {"g3", "g7", "g8"}, game.Standard: {"g7"}} {
		g := gametest.Play(t, rule, moves)
		analysis, err := ai.Analyze(t.Context(), g, master(50_000), 4)
		if err != nil {
			t.Fatal(err)
		}
		var wins []string
		for _, line := range analysis.Lines {
			if line.Forced != 3 {
				continue
			}
			wins = append(wins, line.Moves[0].String())
			if end, err := game.New(rule, g.Size(), append(g.Moves(), line.Moves...)...); err != nil || end.Winner() != game.White {
				t.Errorf("%v: %v does not end in white's five: %v", rule, line.Moves, err)
			}
		}
		if slices.Sort(wins); !slices.Equal(wins, want) {
			t.Errorf("%v: %v win in 3 plies, want %v", rule, wins, want)
		}
	}
}

// outcome plays every legal move to the end: 1 if the side to move wins, -1 if it loses.
func outcome(g game.Game) int {
	if g.Over() {
		return map[game.Color]int{g.Turn().Opponent(): -1}[g.Winner()]
	}
	best := -1
	for _, p := range g.Legal() {
		next, _ := g.Play(p)
		best = max(best, -outcome(next))
	}
	return best
}

func TestNoWinIsClaimedWhereBlackRunsOutOfLegalMoves(t *testing.T) {
	full := gametest.PlaySized(t, game.Renju, 9, "g6 b4 c1 c6 a3 h2 c3 e2 h9 b7 c9 h4 f3 g4 h5 b5 f5 d5 d7 f8 g2 i2 f1 b9 c5 c7 b3 a4 g8 a6 g5 e3 h8 f2 i8 c8 a2 "+
		"i6 e7 a7 i7 d8 f6 d1 e8 a1 e6 h6 b1 i5 d6 e5 f9 i1 h3 h7 i9 b2 e1 d9 d4 a9 g1 g9 i3 i4 a5 h1 b6 b8 e9 g7 e4 f7 "+
		"f4 g3 a8")
	for back := range 3 {
		g := full.Undo(back)
		analysis, err := ai.Analyze(t.Context(), g, master(50_000), len(g.Legal()))
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range analysis.Lines {
			next, _ := g.Play(line.Moves[0])
			if got, want := cmp.Compare(line.Forced, 0), -outcome(next); got != want {
				t.Errorf("%d moves back, the outcome of %+v is %d", back, line, want)
			}
		}
	}
}

func TestProvedLinesUnderCaroEndInTheWinnersFive(t *testing.T) {
	for seed, proofs := uint64(0), 0; proofs < 40; seed++ {
		g := gametest.Crowded(t, game.Caro, 11, 14+int(seed%30), seed)
		if line := bestLine(t, g, master(3000)); line.Forced > 0 {
			proofs++
			end, err := game.New(g.Rule(), g.Size(), append(g.Moves(), line.Moves...)...)
			if err != nil || end.Winner() == g.Turn().Opponent() || line.Forced <= 5 && end.Winner() != g.Turn() {
				t.Errorf("after %v: %+v is won by %v, %v", g.Moves(), line, end.Winner(), err)
			}
		}
	}
}

func TestAnalyzeRanksSeveralMovesAndRepeatsItself(t *testing.T) {
	g, level := gametest.Play(t, game.Freestyle, "h8 h9 j10 i9 g9"), master(0)
	level.Depth = 5
	first, err := ai.Analyze(t.Context(), g, level, 4)
	if err != nil || len(first.Lines) != 4 || first.Depth != 5 || !slices.IsSortedFunc(first.Lines, func(a, b ai.Line) int { return b.Score - a.Score }) {
		t.Fatalf("got %+v, %v", first, err)
	}
	for nodes := 3000; nodes < 20_000; nodes += 1700 { // cut short in the middle of a depth
		cut, _ := ai.Analyze(t.Context(), g, master(nodes), 4)
		if !slices.IsSortedFunc(cut.Lines, func(a, b ai.Line) int { return b.Score - a.Score }) {
			t.Errorf("after %d nodes: %+v", nodes, cut)
		}
	}
	if again, _ := ai.Analyze(t.Context(), g, level, 4); again.Nodes != first.Nodes {
		t.Errorf("%d nodes, and then %d", first.Nodes, again.Nodes)
	}
}

func TestSeveralThreadsFindTheSameWin(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "e8 d8 f8 a1 g8 a15 h9 o1 h10 o15")
	for _, algorithm := range []ai.Algorithm{ai.AlphaBeta, ai.MCTS} {
		level := master(5000)
		level.Algorithm, level.Threads = algorithm, 3
		if got := choose(t, g, level, 1); got.String() != "h8" {
			t.Errorf("%s played %v", algorithm, got)
		}
		playOut(t, gametest.Play(t, game.Renju, "h8 i9"), level, level, 1, 8)
	}
}

func TestTheNetworkBeatsTheLinearWeightsOnEqualNodes(t *testing.T) {
	gametest.SkipIfShort(t)
	neural, linear := master(1000), master(1000)
	neural.Network, linear.Network, neural.MemoryMB, linear.MemoryMB = true, false, 1, 1
	lead := 0
	for seed := range uint64(20) {
		opening := gametest.Crowded(t, measuredRules[int(seed)%len(measuredRules)], game.DefaultSize, 2, seed)
		lead += map[game.Color]int{game.Black: 1, game.White: -1}[playOut(t, opening, neural, linear, seed, 100).Winner()]
		lead += map[game.Color]int{game.Black: -1, game.White: 1}[playOut(t, opening, linear, neural, seed, 100).Winner()]
	}
	if lead < 8 {
		t.Errorf("the network leads by only %d in 40 games", lead)
	}
}

func TestTheNetworkLeavesSmallBoardsToTheLinearWeights(t *testing.T) {
	neural, linear := master(500), master(500)
	linear.Network = false
	for size, want := range map[int]bool{10: true, 11: false} {
		g := gametest.PlaySized(t, game.Freestyle, size, "e5 f6 d6 f4")
		if same := reflect.DeepEqual(bestLine(t, g, neural), bestLine(t, g, linear)); same != want {
			t.Errorf("on size %d, the two agree: %v", size, same)
		}
	}
}

func TestStrongerLevelsBeatWeakerOnes(t *testing.T) {
	gametest.SkipIfShort(t)
	levels := untimed()
	for _, pair := range [][2]string{{"medium", "easy"}, {"master", "easy"}, {"mcts", "easy"}} {
		wins := 0
		for seed := range uint64(6) {
			// The stronger one gives away the first move.
			if playOut(t, gametest.Play(t, game.Standard, "h8"), levels[pair[1]], levels[pair[0]], seed, 225).Winner() == game.White {
				wins++
			}
		}
		if wins < 5 {
			t.Errorf("%s beat %s in only %d of 6 games", pair[0], pair[1], wins)
		}
	}
}
