package ai_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

// decide returns a decision, and the game with its stones.
func decide(tb testing.TB, g game.Game, level ai.Level, seed uint64) (ai.Swap2Decision, game.Game) {
	tb.Helper()
	decision, err := ai.Swap2(tb.Context(), g, level, seed)
	if err == nil {
		g, err = game.New(g.Rule(), g.Size(), append(g.Moves(), decision.Stones...)...)
	}
	if err != nil || (len(decision.Stones) == 0) == (decision.Take == game.None) {
		tb.Fatalf("got %+v, %v", decision, err)
	}
	return decision, g
}

func TestSwap2OffersVaryBySeedOnAnyBoard(t *testing.T) {
	easy := untimed()["easy"]
	easy.Nodes = 10
	for _, rule := range game.Rules() {
		for _, size := range []int{game.MinSize, game.MaxSize} {
			offer := func(seed uint64) string {
				_, g := decide(t, gametest.PlaySized(t, rule, size, ""), easy, seed)
				if g.Len() != 3 {
					t.Errorf("%v on %d: offered %v", rule, size, g.Moves())
				}
				return record.FormatList(g.Moves())
			}
			if first := offer(1); first != offer(1) || first == offer(2) {
				t.Errorf("%v on %d: the offer %s should depend on the seed alone", rule, size, first)
			}
		}
	}
}

func TestSwap2TakesTheBetterSide(t *testing.T) {
	for moves, want := range map[string]game.Color{
		"h8 a1 i8":         game.Black,
		"a1 h8 o15":        game.White,
		"h8 a1 i8 a15 h9":  game.Black,
		"a1 h8 o15 i8 a15": game.White,
	} {
		for name, level := range untimed() {
			level.Nodes = 500
			for seed := range uint64(3) {
				if got, _ := decide(t, gametest.Play(t, game.Standard, moves), level, seed); got.Take != want {
					t.Errorf("%s: %s decided %+v", moves, name, got)
				}
			}
		}
	}
}

func TestEvenEasyOffersFairOpeningsAndSometimesAddsTwo(t *testing.T) {
	gametest.SkipIfShort(t)
	easy := untimed()["easy"]
	easy.Nodes = 10_000
	lead, added := 0, 0
	const games = 24
	for seed := range uint64(games) {
		_, g := decide(t, gametest.Play(t, game.Standard, ""), easy, seed)
		score := bestLine(t, g, master(5000)).Score
		lead += max(score, -score)
		if decision, after := decide(t, g, easy, seed); len(decision.Stones) > 0 {
			if added++; after.Len() != 5 {
				t.Errorf("added %v", decision.Stones)
			}
		}
	}
	if lead/games > 80 || added == 0 || added == games {
		t.Errorf("one side leads by %d on average, and %d of %d openings got two more stones", lead/games, added, games)
	}
}

func TestSwap2RefusesOtherCounts(t *testing.T) {
	for _, moves := range []string{"h8", "h8 h9", "h8 h9 h10 h11", "h8 h9 h10 h11 h12 h13"} {
		if got, err := ai.Swap2(t.Context(), gametest.Play(t, game.Freestyle, moves), untimed()["easy"], 1); err == nil {
			t.Errorf("%s: got %+v", moves, got)
		}
	}
}

func TestAStoppedSwap2StillDecides(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for ctx, limit := range map[context.Context]time.Duration{cancelled: time.Hour, t.Context(): 0} {
		level := ai.Level{Depth: ai.MaxDepth, Time: limit}
		if got, err := ai.Swap2(ctx, gametest.Play(t, game.Caro, ""), level, 1); err != nil || len(got.Stones) != 3 {
			t.Errorf("offered %+v, %v", got, err)
		}
		if got, err := ai.Swap2(ctx, gametest.Play(t, game.Caro, "h8 a1 i8"), level, 1); err != nil || got.Take != game.Black {
			t.Errorf("decided %+v, %v", got, err)
		}
	}
}

// BenchmarkSwap2Balance has a longer search by master judge 30 offers of a level,
// under each rule in turn, and reports the favored side's expected result in percent.
// The offers made with a single node are as good as random, for comparison.
func BenchmarkSwap2Balance(b *testing.B) {
	// The nodes are about what each level's time allows.
	for name, nodes := range map[string]int{"random": 1, "easy": 100_000, "master": 2_000_000} {
		b.Run(name, func(b *testing.B) {
			level := ai.Levels()[name]
			level.Nodes, level.Time = nodes, time.Hour
			var chances []float64
			for b.Loop() {
				for seed := range 30 {
					_, g := decide(b, gametest.Play(b, game.Rules()[seed%len(game.Rules())], ""), level, uint64(seed))
					judge := master(3_000_000)
					judge.MemoryMB = 32
					chance := bestLine(b, g, judge).Chance()
					chances = append(chances, 100*max(chance, 1-chance))
				}
			}
			slices.Sort(chances)
			b.ReportMetric(chances[len(chances)/2], "median")
			b.ReportMetric(chances[len(chances)*9/10-1], "90th-percentile")
			b.ReportMetric(chances[len(chances)-1], "worst")
		})
	}
}
