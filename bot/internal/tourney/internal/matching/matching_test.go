package matching_test

import (
	"flag"
	"math/bits"
	"math/rand/v2"
	"testing"

	"gomokubot/bot/internal/tourney/internal/matching"
)

var graphs = flag.Int("graphs", 1000, "how many random graphs to match")

// bySubsets is the cost of a cheapest perfect matching, found for every subset in turn, or Barred.
func bySubsets(cost [][]int64) int64 {
	best := make([]int64, 1<<len(cost))
	for set := 1; set < len(best); set++ {
		best[set] = matching.Barred
		if bits.OnesCount(uint(set))%2 == 1 {
			continue
		}
		u := bits.TrailingZeros(uint(set))
		for v := u + 1; v < len(cost); v++ {
			rest := best[set&^(1<<u|1<<v)]
			if set>>v&1 == 0 || cost[u][v] == matching.Barred || rest == matching.Barred {
				continue
			}
			if sum := rest + cost[u][v]; best[set] == matching.Barred || sum < best[set] {
				best[set] = sum
			}
		}
	}
	return best[len(best)-1]
}

func TestCheapestAgreesWithTryingEverything(t *testing.T) {
	impossible := 0
	for seed := range *graphs {
		rng := rand.New(rand.NewPCG(uint64(seed), 1))
		n, barred := 2*rng.IntN(8), rng.Float64()*0.8
		limit := []int64{1, 3, 20, 1000, 1 << 55}[rng.IntN(5)]
		cost := make([][]int64, n)
		for u := range cost {
			cost[u] = make([]int64, n)
			for v := u + 1; v < n; v++ {
				if cost[u][v] = rng.Int64N(limit); rng.Float64() < barred {
					cost[u][v] = matching.Barred
				}
			}
		}
		mate, ok := matching.Cheapest(n, func(u, v int) int64 { return cost[u][v] })
		var got int64
		for u, v := range mate {
			if v == u || mate[v] != u || cost[u][v] == matching.Barred {
				t.Fatalf("graph %d: %v is no matching", seed, mate)
			}
			got += cost[u][v] // 0 below the diagonal
		}
		if !ok {
			got = matching.Barred
			impossible++
		}
		if want := bySubsets(cost); got != want {
			t.Fatalf("graph %d: cost %d, want %d", seed, got, want)
		}
	}
	t.Logf("%d graphs, %d of them without a perfect matching", *graphs, impossible)
}

func BenchmarkCheapestOf256(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, shape := range []struct {
		name string
		cost func(u, v int) int64
	}{
		{"random", func(_, _ int) int64 { return rng.Int64N(1 << 40) }},
		{"equal", func(_, _ int) int64 { return 1 }},
		{"nested", func(_, v int) int64 { return int64(v * v) }},
		{"product", func(u, v int) int64 { return int64(u * v) }},
	} {
		b.Run(shape.name, func(b *testing.B) {
			for b.Loop() {
				matching.Cheapest(256, shape.cost)
			}
		})
	}
}
