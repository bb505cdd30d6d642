package tune

import (
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/arena"
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestTheArenaReadsOpeningsThatAnotherJudgeFindsOpen(t *testing.T) {
	gametest.SkipIfShort(t)
	list, err := Openings(t.Context(), OpeningsOptions{Count: 6, Rule: game.Renju, Nodes: 2000, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	openings, err := arena.ParseOpenings(string(list), gametest.Play(t, game.Renju, ""))
	if err != nil || len(openings) != 6 || strings.Count(string(list), "\n") != 6 {
		t.Fatalf("got %v from:\n%s", err, list)
	}
	linear := ai.Levels()["level6"]
	linear.Nodes, linear.Time = 5000, time.Hour
	for _, g := range openings {
		analysis, err := ai.Analyze(t.Context(), g, linear, 1)
		if err != nil || g.Len() < fewestStones || analysis.Lines[0].Chance() < 0.15 || analysis.Lines[0].Chance() > 0.85 {
			t.Errorf("%v: got %+v, %v", g.Moves(), analysis.Lines, err)
		}
	}
}

func TestAnOpeningWithAFiveToMakeIsNotEven(t *testing.T) {
	p := newPlayer(t.Context(), eval.Default(game.Standard), 0)
	p.board.Set(gametest.Play(t, game.Standard, "h4 i2 i4 j5 j4 g2 f4 j3"), 0)
	if p.findsEven(board.MaxEvaluation, 1000) {
		t.Error("black wins at once with g4")
	}
}
