package tourney_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"gomokubot/bot/internal/tourney"
)

// BenchmarkSwissRound plays events of MaxRounds, and reports the mean and the longest time to pair a round.
// Results that leave everybody level, or all due the same side, give the matching the most to do.
func BenchmarkSwissRound(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, players := range []int{26, 255, 256} {
		for _, c := range []struct {
			name   string
			result func(tourney.Game) tourney.Result
		}{
			{"random", func(tourney.Game) tourney.Result { return []tourney.Result{"1-0", "0-1", "draw"}[rng.IntN(11)/5] }},
			{"all-drawn", func(tourney.Game) tourney.Result { return tourney.Draw }},
			{"opener-wins", func(tourney.Game) tourney.Result { return tourney.OpenerWon }},
			{"favourite-wins", func(g tourney.Game) tourney.Result { return g.WonBy(min(g.Opener, g.Other)) }},
		} {
			b.Run(fmt.Sprint(players, "/", c.name), func(b *testing.B) {
				var total, worst time.Duration
				rounds := 0
				for b.Loop() {
					e := newEvent(b, tourney.Swiss, tourney.MaxRounds, players)
					must(b, e.Start(unrated))
					for e.Stage != tourney.Over {
						began := time.Now()
						must(b, e.Advance())
						took := time.Since(began)
						total, worst = total+took, max(worst, took)
						for _, g := range e.Open() {
							must(b, e.Record(g.ID, c.result(g)))
						}
					}
					rounds += len(e.Rounds)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(total.Seconds()*1000/float64(rounds), "ms/round")
				b.ReportMetric(worst.Seconds()*1000, "worst-ms")
			})
		}
	}
}
