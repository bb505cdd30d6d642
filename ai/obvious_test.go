package ai_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"gomokubot/ai"
	"gomokubot/ai/coach"
	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

// carefulLevels are those that never overlook a win or a loss in two.
var carefulLevels = []string{"medium", "level5", "level6", "hard", "level8", "level9", "master", "mcts", "adaptive"}

// steady is the adaptive opponent at the least strength at which it no longer slips.
var steady = coach.Adaptive{Shift: 0.2}

func chooseAs(ctx context.Context, g game.Game, level ai.Level, seed uint64) (game.Point, error) {
	if level.Adaptive {
		return steady.Choose(ctx, g, level, seed)
	}
	return ai.Choose(ctx, g, level, seed)
}

func describe(g game.Game) string {
	return fmt.Sprintf("%v on %d after %s", g.Rule(), g.Size(), record.FormatList(g.Moves()))
}

func TestCarefulLevelsSeeTwoMovesAhead(t *testing.T) {
	for name, c := range map[string]struct {
		rule        game.Rule
		moves, want string
	}{
		"an open four":                 {game.Freestyle, "a1 h8 a5 i8 o15 j8 o1", "g8 k8"},
		"an open four before a block":  {game.Freestyle, "g6 j6 j9 k7 i9 l8 i8 h7 i10", "i5 m9"},
		"a four whose block is a foul": {game.Renju, "h8 g6 f6 g5 f7 g4 h7 a1 g2", "g3 g7 g8"},
		"not toward an overline":       {game.Standard, "h8 a1 i8 a3 j8 o1 m8 o3", "g8"},
		"not toward a blocked five":    {game.Caro, "h8 m8 i8 a1 j8 a3", "g8"},
	} {
		for _, level := range carefulLevels {
			for seed := range uint64(8) {
				got, err := chooseAs(t.Context(), gametest.Play(t, c.rule, c.moves), untimed()[level], seed)
				if err != nil || !slices.Contains(strings.Fields(c.want), got.String()) {
					t.Errorf("%s: %s played %v, %v; want %s", name, level, got, err, c.want)
				}
			}
		}
	}
}

func TestNoBudgetOrCapMakesACarefulLevelMissTheObvious(t *testing.T) {
	gametest.SkipIfShort(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	random := rand.New(rand.NewPCG(1, 1))
	for seed, p := range randomProblems(160, 1) {
		for _, name := range carefulLevels {
			level, ctx := untimed()[name], t.Context()
			level.Candidates = []int{1, 2, level.Candidates}[random.IntN(3)]
			level.Depth = []int{2, level.Depth}[random.IntN(2)]
			level.Nodes = []int{1, 30, 500}[random.IntN(3)]
			switch random.IntN(4) {
			case 0:
				ctx = cancelled
			case 1:
				level.Time = 0
			}
			if move, err := chooseAs(ctx, p.game, level, uint64(seed)); err != nil || !p.isSolvedBy(move) {
				t.Errorf("%s: %+v played %v, %v", describe(p.game), level, move, err)
			}
		}
	}
}

func TestTheAdaptiveOpponentMakesNoDetourPastTheObvious(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, p := range randomProblems(32, 2) {
		wary := steady
		for range 3 {
			move, err := wary.Choose(t.Context(), p.game, untimed()["adaptive"], 1)
			if err != nil || !p.isSolvedBy(move) {
				t.Fatalf("%s: avoiding %d moves, it played %v, %v", describe(p.game), len(wary.Lost), move, err)
			}
			next, _ := p.game.Play(move)
			wary.Lost = append(wary.Lost, coach.Key(next))
		}
	}
}

func TestAnalyzeAndHintsNeverMissTheObvious(t *testing.T) {
	gametest.SkipIfShort(t)
	for i, p := range randomProblems(48, 3) {
		for _, name := range slices.Sorted(maps.Keys(untimed())) {
			level := untimed()[name]
			level.Candidates, level.Nodes = 1, 1
			if line := bestLine(t, p.game, level); !p.isSolvedBy(line.Moves[0]) || p.attack != (line.Forced == 3) {
				t.Errorf("%s: %s has %+v", describe(p.game), name, line)
			}
		}
		if !p.attack && i >= 4 { // a hint for a defence takes a whole search
			continue
		}
		if hint, err := coach.Suggest(t.Context(), p.game); err != nil || !p.isSolvedBy(hint.Point) || p.attack != (hint.WinIn == 2) {
			t.Errorf("%s: the hint is %+v, %v", describe(p.game), hint, err)
		}
	}
}

// checkEveryMove compares the analysis of each legal move with the judge's verdict on it.
func checkEveryMove(tb testing.TB, g game.Game) {
	tb.Helper()
	level := master(0)
	level.Depth, level.Fours, level.Selective, level.Network, level.MemoryMB = 1, 0, false, false, 1
	analysis, err := ai.Analyze(tb.Context(), g, level, len(g.Legal()))
	if err != nil || !slices.IsSortedFunc(analysis.Lines, func(a, b ai.Line) int { return b.Score - a.Score }) {
		tb.Fatalf("%s: got %+v, %v", describe(g), analysis, err)
	}
	for _, line := range analysis.Lines {
		want := verdict(g, line.Moves[0])
		if isQuick := line.Forced != 0 && max(line.Forced, -line.Forced) <= 4; (isQuick || want != 0) && line.Forced != want {
			tb.Errorf("%s: the verdict on %+v is %d", describe(g), line, want)
		}
	}
}

func TestAnalyzeAgreesWithTheJudgeOnEveryMove(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, p := range randomProblems(16, 4) {
		checkEveryMove(t, p.game)
	}
}

func TestALostSideStillStopsOneOfTwoThrees(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 a1 i8 a2 j8 o1 c11 o2 c12 o15 c13")
	for _, level := range carefulLevels {
		got, err := chooseAs(t.Context(), g, untimed()[level], 1)
		if err != nil || !slices.Contains(strings.Fields("g8 k8 c10 c14"), got.String()) {
			t.Errorf("%s played %v, %v", level, got, err)
		}
	}
}

// Below the root the search counts on such a win, so the root must not pass over it.
func TestACapOfOneCandidateKeepsAWinByFours(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 17, "n17 p15 l16 o14 m17 o16 p16 o17 q17 q16 o15 n16 m14 m15 p17 q15 l17 m13 q14")
	level := untimed()["hard"]
	level.Candidates = 1
	move := choose(t, g, level, 1)
	next, _ := g.Play(move)
	if reply := bestLine(t, next, master(20_000)); reply.Forced >= 0 {
		t.Errorf("n13 wins, but it played %v", move)
	}
}

// BenchmarkObvious plays 2,000 random problems at each level's own settings. The searches are
// bounded by time and so run many at once, which only makes them weaker.
func BenchmarkObvious(b *testing.B) {
	const atOnce = 16
	problems := randomProblems(2000, 12)
	for _, name := range carefulLevels {
		b.Run(name, func(b *testing.B) {
			var missed atomic.Int64
			var players sync.WaitGroup
			for first := range atOnce {
				players.Go(func() {
					for i := first; i < len(problems); i += atOnce {
						move, err := chooseAs(b.Context(), problems[i].game, ai.Levels()[name], uint64(i))
						if err != nil || !problems[i].isSolvedBy(move) {
							missed.Add(1)
						}
					}
				})
			}
			players.Wait()
			b.ReportMetric(float64(missed.Load()), "missed")
			if missed.Load() > 0 {
				b.Errorf("missed %d of %d", missed.Load(), len(problems))
			}
		})
	}
}

// BenchmarkEveryMoveAgainstTheJudge checks each legal move of 1,000 random problems.
func BenchmarkEveryMoveAgainstTheJudge(b *testing.B) {
	for _, p := range randomProblems(1000, 13) {
		checkEveryMove(b, p.game)
	}
}
