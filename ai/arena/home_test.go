package arena

import (
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
)

// evenOpenings returns offers that master would make in swap2 under a rule.
func evenOpenings(b *testing.B, rule game.Rule, count int) (openings []game.Game) {
	level := ai.Levels()["master"]
	level.Nodes, level.Time = 1_000_000, time.Hour
	empty, _ := game.New(rule, game.DefaultSize)
	for seed := range uint64(count) {
		offer, err := ai.Swap2(b.Context(), empty, level, seed)
		if err != nil {
			b.Fatal(err)
		}
		opening, err := game.New(rule, game.DefaultSize, offer.Stones...)
		if err != nil {
			b.Fatal(err)
		}
		openings = append(openings, opening)
	}
	return openings
}

// BenchmarkHomeRules plays master against hard, each at a tenth of its time. An opening
// that is even in freestyle need not be under another rule, so each rule has its own.
func BenchmarkHomeRules(b *testing.B) {
	const pairs = 54
	player := func(name string) Player {
		level := ai.Levels()[name]
		level.Time /= 10
		return Level(name, level)
	}
	for _, rule := range []game.Rule{game.Omok, game.Caro6} {
		b.Run(rule.String(), func(b *testing.B) {
			match := Match{Players: [2]Player{player("master"), player("hard")}, Openings: evenOpenings(b, rule, pairs), Pairs: pairs, Grace: time.Second, Seed: 2027}
			result, _ := match.Play(b.Context(), func(r Record, _ Result) error {
				if r.Fault != "" {
					b.Errorf("game %d: %s", r.Number, r.Fault)
				}
				return nil
			})
			b.ReportMetric(100*result.score(), "%")
			b.Log(result.Report())
		})
	}
}
