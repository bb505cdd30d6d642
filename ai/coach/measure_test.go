package coach

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

type player func(g game.Game, seed uint64) (game.Point, error)

func fixed(tb testing.TB, name string, nodes int) player {
	level := ai.Levels()[name]
	if name == "master" { // without the network, so that a new one changes no game here
		level = puzzler(nodes)
	}
	level.Nodes, level.Time, level.MemoryMB = nodes, time.Hour, 1
	return func(g game.Game, seed uint64) (game.Point, error) { return ai.Choose(tb.Context(), g, level, seed) }
}

func adapting(tb testing.TB, a Adaptive) player {
	return func(g game.Game, seed uint64) (game.Point, error) {
		return a.Choose(tb.Context(), g, ai.Level{Time: time.Hour}, seed)
	}
}

func playOut(tb testing.TB, g game.Game, black, white player, seed uint64) game.Game {
	tb.Helper()
	for !g.Over() {
		p, err := map[game.Color]player{game.Black: black, game.White: white}[g.Turn()](g, seed<<10+uint64(g.Len()))
		if err == nil {
			g, err = g.Play(p)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	return g
}

// thrownGame has easy lose to master from an even opening.
func thrownGame(tb testing.TB, seed uint64) (game.Game, bool) {
	random := rand.New(rand.NewPCG(seed, 5))
	players := [2]player{fixed(tb, "easy", 0), fixed(tb, "master", 3000)}
	weak := random.IntN(2)
	rule := game.Rules()[seed%3]
	offer, err := ai.Swap2(tb.Context(), gametest.Play(tb, rule, ""), puzzler(50_000), seed)
	if err != nil {
		tb.Fatal(err)
	}
	g := playOut(tb, gametest.Play(tb, rule, record.FormatList(offer.Stones)), players[weak], players[1-weak], seed)
	return g, g.Winner() == game.White-game.Color(weak)
}

var agreementSeed = flag.Uint64("agreement-seed", 1000, "the seed of ReviewAgreement's first game")

// BenchmarkReviewAgreement compares the move that a review names first with the one
// that ten times the search names, in 100 games that easy lost.
func BenchmarkReviewAgreement(b *testing.B) {
	var games, agreed float64
	var reviewing time.Duration
	for b.Loop() {
		for seed := *agreementSeed; games < 100; seed++ {
			g, lost := thrownGame(b, seed)
			if !lost {
				continue
			}
			long, _ := ReviewGame(b.Context(), g, ReviewOptions{Nodes: 10 * DefaultReviewNodes})
			started := time.Now()
			short, _ := ReviewGame(b.Context(), g, ReviewOptions{})
			reviewing += time.Since(started)
			if games++; len(short.Moments) > 0 && len(long.Moments) > 0 && short.Moments[0].Move == long.Moments[0].Move {
				agreed++
			} else {
				b.Logf("seed %d: the reviews differ", seed)
			}
		}
	}
	b.ReportMetric(100*agreed/games, "%agreed")
	b.ReportMetric(reviewing.Seconds()/games, "s/review")
}

// series plays a newcomer to the adaptive opponent, as black, and returns their score in each game.
func series(tb testing.TB, newcomer player, games int, seed uint64) (scores []float64, learned Adaptive) {
	for i := range uint64(games) {
		g := playOut(tb, gametest.Play(tb, game.Freestyle, ""), newcomer, adapting(tb, learned), seed<<8+i)
		learned = learned.After(g, game.White, g.Winner())
		scores = append(scores, map[game.Color]float64{game.Black: 1, game.None: 0.5}[g.Winner()])
	}
	return scores, learned
}

func mean(scores []float64) (sum float64) {
	for _, score := range scores {
		sum += score
	}
	return sum / float64(len(scores))
}

// BenchmarkAdaptiveSettles plays 30 series of 30 games for each of three fixed
// players, and reports their score in the first and in the last ten.
func BenchmarkAdaptiveSettles(b *testing.B) {
	const runs = 30
	for _, p := range []struct {
		level string
		nodes int
	}{{"easy", 0}, {"medium", 0}, {"hard", 4000}} {
		b.Run(fmt.Sprintf("%s,nodes=%d", p.level, p.nodes), func(b *testing.B) {
			var first, last, strengths []float64
			for b.Loop() {
				for seed := range uint64(runs) {
					scores, learned := series(b, fixed(b, p.level, p.nodes), 30, seed)
					first, last, strengths = append(first, scores[:10]...), append(last, scores[20:]...), append(strengths, learned.Strength())
				}
			}
			b.ReportMetric(100*mean(first), "%games1-10")
			b.ReportMetric(100*mean(last), "%games21-30")
			b.ReportMetric(mean(strengths), "strength")
		})
	}
}
