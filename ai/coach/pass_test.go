package coach_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/ai"
	"gomokubot/ai/coach"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestGamesWithPassesArePlayedAndReviewed(t *testing.T) {
	engine, level := ai.NewEngine(1), ai.Levels()["medium"]
	for seed, rule := range slices.Repeat(game.Rules(), 2) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		g, _ := game.New(rule, 9+seed)
		for !g.Over() && g.Len() < 40 {
			move, err := engine.Choose(t.Context(), g, level)
			if random.IntN(4) == 0 {
				move = game.Pass
			}
			if err == nil {
				g, err = g.Play(move)
			}
			if err != nil {
				t.Fatalf("%v: %v after %v: %v", rule, move, g.Moves(), err)
			}
		}
		review, err := coach.ReviewGame(t.Context(), g, coach.ReviewOptions{Nodes: 300})
		if err != nil || len(review.Chances) != g.Len()+1 {
			t.Fatalf("%v: got %+v, %v", g.Moves(), review, err)
		}
		for _, m := range review.Moments {
			if _, err := g.Undo(g.Len() - m.Move + 1).Play(m.Better); err != nil || m.Better == game.Pass {
				t.Errorf("%v: %v is no better move %d: %v", g.Moves(), m.Better, m.Move, err)
			}
		}
	}
}

func TestPassesHideNoLiveGame(t *testing.T) {
	moves := []game.Point{{Col: 7, Row: 7}, {Col: 8, Row: 8}, {Col: 7, Row: 9}, {Col: 4, Row: 4}, {Col: 9, Row: 6}, {Col: 6, Row: 8}}
	live, _ := game.New(game.Renju, 15, moves...)
	asked, _ := game.New(game.Renju, 15, append(slices.Repeat([]game.Point{game.Pass}, 20), moves...)...)
	if !coach.Reveals(asked, live) {
		t.Error("the same stones after some passes are not recognised")
	}
}

func TestAPassDoesNotHideALiveGame(t *testing.T) {
	const moves = "h8 i9 g7 j6 f9 k4"
	live := gametest.PlaySized(t, game.Freestyle, 15, moves)
	for asked, want := range map[string]bool{"-- " + moves: true, "-- -- " + moves: true, "-- a1 c5 e2 m3 o9 b12": false} {
		if got := coach.Reveals(gametest.PlaySized(t, game.Freestyle, 15, asked), live); got != want {
			t.Errorf("%s: got %t", asked, got)
		}
	}
}
