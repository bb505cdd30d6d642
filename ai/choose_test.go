package ai_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

// untimed returns the built-in levels, bounded by nodes so that no result depends on the machine.
func untimed() map[string]ai.Level {
	levels := ai.Levels()
	for name, level := range levels {
		level.Nodes, level.Time, level.MemoryMB = 3000, time.Hour, 1
		levels[name] = level
	}
	return levels
}

func choose(t testing.TB, g game.Game, level ai.Level, seed uint64) game.Point {
	t.Helper()
	p, err := ai.Choose(t.Context(), g, level, seed)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func playOut(t testing.TB, g game.Game, black, white ai.Level, seed uint64, moves int) game.Game {
	t.Helper()
	for !g.Over() && g.Len() < moves {
		p := choose(t, g, map[game.Color]ai.Level{game.Black: black, game.White: white}[g.Turn()], seed<<16+uint64(g.Len()))
		next, err := g.Play(p)
		if err != nil {
			t.Fatalf("%v after %v: %v", p, g.Moves(), err)
		}
		g = next
	}
	return g
}

func TestEveryLevelTakesAFiveAndBlocksAFour(t *testing.T) {
	gametest.SkipIfShort(t)
	for name, c := range map[string]struct {
		rule        game.Rule
		moves, want string
	}{
		"five before a block":          {game.Freestyle, "h8 a1 i8 a2 j8 a3 k8 a4", "g8 l8"},
		"split five":                   {game.Standard, "h8 a1 i8 a3 k8 a5 l8 a7", "j8"},
		"four on the edge":             {game.Freestyle, "a1 h8 a2 h10 a3 j9 a4", "a5"},
		"split four in the corner":     {game.Renju, "o15 h8 n14 h10 l12 j9 k11", "m13"},
		"five over a double three":     {game.Renju, "d8 c8 e8 a3 f8 a5 g8 a7 h9 a9 h10 a11 i9 a13 j10 a15", "h8"},
		"six does not win":             {game.Standard, "c8 a1 d8 a2 e8 a3 g8 a4 h8 o15", "a5"},
		"white's six wins renju":       {game.Renju, "a1 c8 a3 d8 a5 e8 a7 g8 a9 h8 a11", "f8"},
		"the edge is no block":         {game.Caro, "a8 f8 b8 a1 c8 a3 d8 a5", "e8"},
		"a blocked five is none":       {game.Caro, "h8 f8 g8 l8 i8 a1 j8 a2 o1 a3 o3 a4", "a5"},
		"the five that is not blocked": {game.Caro, "h8 f8 i8 a1 j8 a3 k8 m8", "g8 l8"},
		"a four with two blocks":       {game.Caro, "h8 g8 i8 a1 j8 a3 k8", "l8 m8"},
		"one block for two fives":      {game.Caro, "h8 m8 i8 a1 j8 a3 k8", "g8"},
		"a block from afar, for two":   {game.Caro, "h8 g8 i8 a1 j8 a3 m9 m13 m10 a5 m11 a7 m12 a9 k8", "m8"},
	} {
		for levelName, level := range untimed() {
			level.Nodes = 100
			for seed := range uint64(20) {
				if got := choose(t, gametest.Play(t, c.rule, c.moves), level, seed); !slices.Contains(strings.Fields(c.want), got.String()) {
					t.Errorf("%s: %s played %v, want %s", name, levelName, got, c.want)
				}
			}
		}
	}
}

func TestNoLevelPlaysAForbiddenPoint(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, moves := range []string{
		"g8 a1 i8 a3 h7 a5 h9 a7",       // a tempting double three
		"e8 a1 g8 a3 i8 a5 k8 a7",       // a tempting double four
		"h8 g6 f6 g5 f7 g4 h7 g3 g2 a1", // the only block is forbidden
	} {
		g := gametest.Play(t, game.Renju, moves)
		for _, level := range untimed() {
			for seed := range uint64(20) {
				playOut(t, g, level, level, seed, g.Len()+1)
			}
		}
	}
}

func TestWholeGamesAreLegalUnderEveryRule(t *testing.T) {
	gametest.SkipIfShort(t)
	levels := untimed()
	for _, rule := range game.Rules() {
		for _, size := range []int{game.MinSize, game.DefaultSize, game.MaxSize} {
			g := playOut(t, gametest.PlaySized(t, rule, size, ""), levels["medium"], levels["medium"], uint64(size), size*size)
			if _, err := ai.Choose(t.Context(), g, levels["easy"], 1); !errors.Is(err, game.ErrOver) {
				t.Errorf("%v on %d: after the game, got %v", rule, size, err)
			}
		}
	}
}

func TestSearchingLevelsSeeCombinations(t *testing.T) {
	for name, c := range map[string]struct{ moves, want string }{
		"blocks an open three": {"h8 a1 i8 a15 j8", "g8 k8"},
		"makes a four-three":   {"e8 d8 f8 a1 g8 a15 h9 o1 h10 o15", "h8"},
	} {
		for _, level := range []string{"medium", "hard"} {
			for seed := range uint64(8) {
				got := choose(t, gametest.Play(t, game.Freestyle, c.moves), untimed()[level], seed)
				if !slices.Contains(strings.Fields(c.want), got.String()) {
					t.Errorf("%s: %s played %v, want %s", name, level, got, c.want)
				}
			}
		}
	}
}

func TestSearchingLevelsChooseBetweenTwoBlocks(t *testing.T) {
	// Both l8 and m8 stop the four, but only m8 also stops black's open three.
	g := gametest.Play(t, game.Caro, "h8 g8 i8 a1 j8 a3 m9 a15 m10 o15 m11 o1 k8")
	for _, level := range []string{"medium", "hard", "master", "mcts"} {
		if got := choose(t, g, untimed()[level], 1); got.String() != "m8" {
			t.Errorf("%s played %v", level, got)
		}
	}
}

func TestEasySlipsToItsNextFourChoicesThreeTimesInTen(t *testing.T) {
	g, easy := gametest.Play(t, game.Freestyle, "h8 i9 i7 g9 h9 h7 j6"), untimed()["easy"]
	steady := easy
	steady.SlipChance = 0
	const tries = 600
	slips, count := map[game.Point]bool{}, 0
	for seed := range uint64(tries) {
		if got := choose(t, g, easy, seed); got != choose(t, g, steady, seed) {
			slips[got] = true
			count++
		}
	}
	// Moves that tie for fifth place take turns in it.
	if count < tries*25/100 || count > tries*35/100 || len(slips) < 4 || len(slips) > 7 {
		t.Errorf("%d slips in %d, to %v", count, tries, slips)
	}
}

func TestSeedsVaryTheGameAndOneSeedRepeatsIt(t *testing.T) {
	gametest.SkipIfShort(t)
	opening := gametest.Play(t, game.Freestyle, "h8")
	for name, level := range untimed() {
		games := map[string]bool{}
		for seed := range uint64(20) {
			games[record.FormatList(playOut(t, opening, level, level, seed, 6).Moves())] = true
		}
		if len(games) < 4 {
			t.Errorf("%s played only %v", name, games)
		}
		if a, b := playOut(t, opening, level, level, 7, 12), playOut(t, opening, level, level, 7, 12); !slices.Equal(a.Moves(), b.Moves()) {
			t.Errorf("%s played %v and then %v", name, a.Moves(), b.Moves())
		}
	}
}

func TestAStoppedSearchReturnsItsBestSoFar(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 a1 i8 a15 j8")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, level := range ai.Levels() {
		level.SlipChance, level.MissDiagonal, level.MissFar = 0, 0, 0
		for ctx, limit := range map[context.Context]time.Duration{cancelled: time.Hour, t.Context(): time.Nanosecond} {
			level.Time = limit
			if p, err := ai.Choose(ctx, g, level, 1); err != nil || !slices.Contains([]string{"f8", "g8", "k8", "l8"}, p.String()) {
				t.Errorf("%s played %v, %v", name, p, err)
			}
		}
	}
}
