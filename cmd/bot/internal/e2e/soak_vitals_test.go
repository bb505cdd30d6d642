package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"gomokubot/game"
	"gomokubot/render"
)

// vitals are what a leak would raise.
type vitals struct{ goroutines, heap int }

func (v vitals) grownSince(before vitals) error {
	// The heap holds idle connections, and for 15 minutes the way to each game's last board.
	const spareGoroutines, spareHeap = 2, 1 << 20
	if v.goroutines > before.goroutines+spareGoroutines || v.heap > before.heap+spareHeap {
		return fmt.Errorf("grown: from %+v to %+v", before, v)
	}
	return nil
}

// checkVitals compares them before and after a stretch of play in one process.
func (s *soak) checkVitals() {
	moves := min(s.goal/4, 2000)
	if moves >= 500 {
		s.fillCaches()
	}
	s.stretch(moves / 2) // Buffers and the other caches fill.
	// The requests that are still in hand must not raise the mark. The short run has no time to wait for them.
	before, played := s.lowestVitals(5*time.Second, func(vitals) bool { return !isFullSoak() }), s.moves
	s.stretch(moves)
	after := s.lowestVitals(soakPatience/3, func(v vitals) bool { return v.grownSince(before) == nil })
	if err := after.grownSince(before); err != nil {
		s.Error(err)
	}
	s.Logf("over %d moves without a kill: %+v, then %+v", s.moves-played, before, after)
}

// fillCaches takes the three that grow fastest to their bounds, so that a long stretch need not allow for them.
func (s *soak) fillCaches() {
	s.question("draw")
	const rememberedEvents = 1 << 11
	for range rememberedEvents {
		s.settle()
	}
	for _, r := range s.rooms {
		for number := range r.games {
			r.record(s, number)
		}
	}
}

// drawManyTiles draws boards that need more tiles than are kept, of about the sizes that the soak's need.
func drawManyTiles() {
	random := rand.New(rand.NewPCG(1, 2))
	for size := 12; size <= 16; size++ {
		for range 200 {
			g, _ := game.New(game.Freestyle, size)
			for g.Len() < 40 && !g.Over() {
				g, _ = g.Play(pick(random, g.Legal()...))
			}
			_, _ = render.PNG(g, render.Options{}) // A failure would show as growth.
		}
	}
}

// lowestVitals watches them for a time, or until they are low enough. Nobody moves meanwhile, so the clock makes no leaps.
func (s *soak) lowestVitals(longest time.Duration, isEnough func(vitals) bool) vitals {
	lowest := s.vitals()
	for deadline := time.Now().Add(longest); !isEnough(lowest) && time.Now().Before(deadline); <-s.ticks {
		v := s.vitals()
		lowest = vitals{min(lowest.goroutines, v.goroutines), min(lowest.heap, v.heap)}
	}
	return lowest
}

func (s *soak) vitals() (v vitals) {
	s.question("vitals", &v.goroutines, &v.heap)
	return v
}

func ownVitals() vitals {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	stacks := make([]byte, 8<<20)
	stacks = stacks[:runtime.Stack(stacks, true)]
	// Idle connections come and go, with two goroutines each, up to a limit.
	pooled := min(bytes.Count(stacks, []byte("created by net/http.(*Transport).dialConn ")), 2*64)
	return vitals{runtime.NumGoroutine() - pooled, int(memory.HeapAlloc)}
}
