package ai

import (
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestSpareTablesAreReusedUntilTheProcessIsIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s tablePool
		small, large := layout{bytes: 2 << 20}, layout{bytes: 4 << 20}
		first := s.take(small)
		s.put(first)
		if s.take(large) == first || s.take(small) != first || s.take(small) == first {
			t.Error("spare tables must go to one taker, of the same layout")
		}
		s.put(first)
		time.Sleep(idleAfter)
		synctest.Wait()
		if s.remove(small) != nil {
			t.Error("an idle process still has the tables")
		}
	})
}

func TestUsedTablesGiveTheResultsOfNewOnes(t *testing.T) {
	gametest.SkipIfShort(t)
	const moves = "h8 h9 j10 i9 g9"
	g := gametest.Play(t, game.Freestyle, moves)
	for _, name := range []string{"master", "mcts"} {
		level := Levels()[name]
		level.Nodes, level.Time, level.MemoryMB = 5000, time.Hour, 1
		level.Solver = true
		e := NewEngine(0)
		e.tables = &tables{layout: layoutOf(level)}
		memory := e.tables
		want, _ := e.Analyze(t.Context(), g, level, 2)

		for way, renew := range map[string]func(){
			"a reset":   func() { e.Reset(0) },
			"a release": func() { e.release(); e = NewEngine(0) },
			"another rule": func() {
				e.Reset(0)
				_, _ = e.Analyze(t.Context(), gametest.Play(t, game.Renju, moves), level, 2)
				e.random = NewEngine(0).random
			},
		} {
			renew()
			if got, _ := e.Analyze(t.Context(), g, level, 2); !reflect.DeepEqual(got, want) || e.tables != memory {
				t.Errorf("%s after %s: got %+v, want %+v in the same memory", name, way, got, want)
			}
		}
	}
}
