package ai_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
)

var (
	openingGames = flag.Int("opening-games", 100, "games through each opening in BenchmarkOpenerScore")
	openingNodes = flag.Int("opening-nodes", 10_000, "master's nodes for each turn in BenchmarkOpenerScore")
	openingSeed  = flag.Uint64("opening-seed", 1, "the seed of BenchmarkOpenerScore")
)

// BenchmarkOpenerScore has master play itself through each opening with swaps, under the rule that tournaments
// use it with. It fails unless the player who places the first stone scores 35 to 65%.
func BenchmarkOpenerScore(b *testing.B) {
	for _, c := range []struct {
		opening match.Opening
		rule    game.Rule
	}{{match.Swap, game.Standard}, {match.Swap2, game.Standard}, {match.Taraguchi10, game.Renju}, {match.Soosyrv8, game.Renju}} {
		b.Run(string(c.opening), func(b *testing.B) {
			for b.Loop() {
				measureOpener(b, newMatch(b, c.opening, gametest.Play(b, c.rule, "")))
			}
		})
	}
}

func measureOpener(b *testing.B, start match.Match) {
	level := withNodes("master", *openingNodes)
	var won, drawn, blackWon int
	starts := map[[5]game.Point]bool{}
	for i := range uint64(*openingGames) {
		m := selfPlay(b, start, level, rand.New(rand.NewPCG(*openingSeed, i)))
		switch m.Outcome.Winner {
		case game.None:
			drawn++
		case m.Side(starter):
			won++
		}
		if m.Outcome.Winner == game.Black {
			blackWon++
		}
		starts[[5]game.Point(m.Game.Moves())] = true
	}
	percent := func(wins int) float64 { return 100 * (float64(wins) + float64(drawn)/2) / float64(*openingGames) }
	b.Logf("the opener won %d, drew %d and lost %d: %.1f%%. Black scored %.1f%%, from %d different starts",
		won, drawn, *openingGames-won-drawn, percent(won), percent(blackWon), len(starts))
	b.ReportMetric(percent(won), "opener-%")
	if score := percent(won); score < 35 || score > 65 {
		b.Error("that is not between 35 and 65%")
	}
}

func selfPlay(tb testing.TB, m match.Match, level ai.Level, random *rand.Rand) match.Match {
	for m.InOpening() {
		m = opened(tb.Context(), tb, m, level, random.Uint64())
	}
	for m.Phase == match.Playing {
		m = apply(tb, m, match.Action{Verb: match.Move, Point: choose(tb, m.Game, level, random.Uint64())})
	}
	return m
}
