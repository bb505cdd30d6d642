package config

import (
	"testing"
	"time"

	"gomokubot/ai"
)

func TestOverrideTakesEveryTypeWithoutQuotes(t *testing.T) {
	want := ai.Level{Depth: 5, Algorithm: ai.MCTS, Time: 50 * time.Millisecond, Nodes: 1, Solver: true, SlipChance: 0.5, SlipWidth: 2}
	got, err := Override(ai.Level{Depth: 5, Book: true},
		"algorithm=mcts", "time=50ms", " nodes = 1", "solver=true", "book=false", "slip_chance=0.5", "slip_width=2")
	if err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOverrideHasTheChecksOfTheFile(t *testing.T) {
	for change, want := range map[string]string{
		"thread=2":        "did you mean threads?",
		"":                "unknown key",
		"depth=65":        "depth must be a whole number from 1 to 64",
		"depth":           "depth must be",
		"time=100":        `such as "1s"`,
		"book=1":          "true or false",
		"slip_chance=0.5": "needs a slip_width of 2 or more",
	} {
		_, err := Override(ai.Level{}, change)
		wantError(t, err, want)
	}
}
