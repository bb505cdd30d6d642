package ai_test

import (
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/internal/gametest"
	"gomokubot/internal/refdata"
)

// winsOut plays a claimed win to the end. The attacker starts afresh at each move,
// as in a chat, and the defender takes the line that its own search holds longest.
func winsOut(tb testing.TB, g game.Game, level ai.Level) bool {
	tb.Helper()
	claimant, from := g.Turn(), g.Moves()
	for !g.Over() {
		var err error
		if g, err = g.Play(bestLine(tb, g, level).Moves[0]); err != nil {
			tb.Fatal(err)
		}
	}
	if g.Winner() != claimant {
		tb.Errorf("%v: the win claimed after %v ended as %v", g.Rule(), from, g.Moves())
	}
	return g.Winner() == claimant
}

func TestClaimedWinsAreWon(t *testing.T) {
	gametest.SkipIfShort(t)
	for i, tactic := range sampleTactics(t)[:6] {
		level := master(100_000)
		level.Solver = i%2 == 0
		winsOut(t, gametest.Play(t, tactic.Rule, tactic.Moves), level)
	}
}

// BenchmarkClaimedWins plays out every win that master claims at 300 ms a move: in
// the reference positions, and at its first claim in games between weak levels.
func BenchmarkClaimedWins(b *testing.B) {
	level := ai.Levels()["master"]
	level.Time = 300 * time.Millisecond
	var positions []game.Game
	for _, tactic := range readTactics(b, refdata.Read(b, "tactics.jsonl")) {
		positions = append(positions, gametest.Play(b, tactic.Rule, tactic.Moves))
	}
	for seed := range uint64(120) {
		g := gametest.Crowded(b, game.Rules()[int(seed)%len(game.Rules())], game.DefaultSize, 4, seed)
		for !g.Over() && bestLine(b, g, master(10_000)).Forced <= 0 {
			g = playOut(b, g, untimed()["medium"], untimed()["medium"], seed, g.Len()+1)
		}
		positions = append(positions, g)
	}
	var claims, failures float64
	for b.Loop() {
		for _, g := range positions {
			if g.Over() || bestLine(b, g, level).Forced <= 0 {
				continue
			}
			if claims++; !winsOut(b, g, level) {
				failures++
			}
		}
	}
	b.ReportMetric(claims, "claims")
	b.ReportMetric(failures, "failures")
}
