package ai

import (
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestTheLongerASearchWithTheNetworkTheLessItsScoreCounts(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 h9")
	kept := func(nodes int, network bool) float64 {
		level := Levels()["master"]
		level.Nodes, level.Time, level.MemoryMB, level.Network = nodes, time.Hour, 1, network
		analysis, err := NewEngine(0).Analyze(t.Context(), g, level, 1)
		if err != nil {
			t.Fatal(err)
		}
		e := NewEngine(0)
		b, moves, _ := e.survey(g)
		raw := e.think(g, b, moves, level, limitOf(t.Context(), level), 1)
		return float64(analysis.Lines[0].Score) / float64(raw.Lines[0].Score)
	}
	if short, long, linear := kept(2000, true), kept(20_000, true), kept(2000, false); !(long < 0.9*short) || linear != 1 {
		t.Errorf("an analysis kept %.2f of a short search's score, %.2f of a long one's, and %.2f without the network", short, long, linear)
	}
}
