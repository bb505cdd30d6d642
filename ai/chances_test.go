package ai_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/arena"
	"gomokubot/ai/internal/eval"
	"gomokubot/game"
)

var (
	chancesGames = flag.Uint64("chances-games", 400, "games in BenchmarkChances")
	chancesSeed  = flag.Uint64("chances-seed", 1, "the seed of BenchmarkChances")
)

// forecast is the logarithm of the odds that a search gave a side, and the share of a point that the side then scored.
type forecast struct {
	odds, result float64
	side         game.Color
}

func masterWith(nodes int) ai.Level {
	level := ai.Levels()["master"]
	level.Nodes, level.Time, level.MemoryMB = nodes, time.Hour, 4
	return level
}

const (
	// playingNodes is for each move of the games whose results are forecast.
	playingNodes = 15_000
	// drawnAt is the length at which such a game counts as a draw.
	drawnAt = 110
)

func forecastOf(b *testing.B, engine *ai.Engine, g game.Game, nodes int) (ai.Line, forecast) {
	analysis, err := engine.Analyze(b.Context(), g, masterWith(nodes), 1)
	if err != nil {
		b.Fatal(err)
	}
	line := analysis.Lines[0]
	return line, forecast{odds: float64(line.Score) / eval.Scale, side: g.Turn()}
}

// openGame returns a random opening that leaves both sides a chance, since the others tell little.
func openGame(b *testing.B, engine *ai.Engine, random *rand.Rand) game.Game {
	empty, _ := game.New(game.Rules()[random.IntN(3)], game.DefaultSize)
	for {
		g := arena.RandomOpenings(empty, 1, random.Uint64())[0]
		if _, f := forecastOf(b, engine, g, playingNodes/10); math.Abs(f.odds) < 1.5 {
			return g
		}
	}
}

// forecastGame plays a game out, and returns what searches of several sizes made of its undecided positions.
func forecastGame(b *testing.B, seed uint64) map[int][]forecast {
	random, player, watcher := rand.New(rand.NewPCG(seed, 1)), ai.NewEngine(seed), ai.NewEngine(^seed)
	g, made, winner := openGame(b, player, random), map[int][]forecast{}, game.None
	for !g.Over() && g.Len() < drawnAt && winner == game.None {
		line, f := forecastOf(b, player, g, playingNodes)
		if line.Forced > 0 {
			winner = g.Turn()
		}
		if line.Forced == 0 && g.Len() < drawnAt/2 {
			made[playingNodes] = append(made[playingNodes], f)
			for _, nodes := range []int{playingNodes / 10, playingNodes * 10} {
				if random.IntN(nodes) >= playingNodes/2 { // so the long searches take half as much as the game
					continue
				}
				if other, f := forecastOf(b, watcher, g, nodes); other.Forced == 0 {
					made[nodes] = append(made[nodes], f)
				}
			}
		}
		g, _ = g.Play(line.Moves[0])
	}
	for _, forecasts := range made {
		for i, f := range forecasts {
			forecasts[i].result = map[game.Color]float64{f.side: 1, game.None: 0.5}[winner]
		}
	}
	return made
}

// bestStretch returns by what factor the logarithms of the forecasts' odds would have to grow to fit their results best.
func bestStretch(forecasts []forecast) float64 {
	stretch := 1.0
	for range 20 { // Newton's method
		var slope, curve float64
		for _, f := range forecasts {
			chance := 1 / (1 + math.Exp(-stretch*f.odds))
			slope, curve = slope+(f.result-chance)*f.odds, curve+chance*(1-chance)*f.odds*f.odds
		}
		stretch += slope / curve
	}
	return stretch
}

// BenchmarkChances has master play itself from random openings, and compares the winning chances of three sizes of
// search with the results. A stretch of 1 is a true forecast; by any other, divide the scale in chances.go.
func BenchmarkChances(b *testing.B) {
	all := map[int][]forecast{}
	for b.Loop() {
		for seed := range *chancesGames {
			for nodes, forecasts := range forecastGame(b, *chancesSeed<<32+seed) {
				all[nodes] = append(all[nodes], forecasts...)
			}
		}
	}
	for nodes, forecasts := range all {
		b.ReportMetric(bestStretch(forecasts), fmt.Sprintf("stretch/%d", nodes))
	}
	var bands [5]struct{ count, said, scored float64 }
	for _, f := range all[playingNodes] {
		chance, result := 1/(1+math.Exp(-f.odds)), f.result
		if chance < 0.5 {
			chance, result = 1-chance, 1-result
		}
		band := &bands[min(int(chance*10)-5, len(bands)-1)]
		band.count, band.said, band.scored = band.count+1, band.said+chance, band.scored+result
	}
	for _, band := range bands {
		b.Logf("%.0f positions: the leader was given %.1f%%, and scored %.1f%%", band.count, 100*band.said/band.count, 100*band.scored/band.count)
	}
}
