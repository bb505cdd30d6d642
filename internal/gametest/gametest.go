// Package gametest has what the tests of games share.
package gametest

import (
	"math/rand/v2"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
)

// Point reads a point's name.
func Point(tb testing.TB, name string) game.Point {
	tb.Helper()
	p, err := game.ParsePoint(name, game.MaxSize)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// Play returns the game after a move list on a board of the default size.
func Play(tb testing.TB, rule game.Rule, list string) game.Game {
	tb.Helper()
	return PlaySized(tb, rule, game.DefaultSize, list)
}

// PlaySized returns the game after a move list.
func PlaySized(tb testing.TB, rule game.Rule, size int, list string) game.Game {
	tb.Helper()
	moves, err := record.ParseList(list, size)
	if err != nil {
		tb.Fatal(err)
	}
	g, err := game.New(rule, size, moves...)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// Crowded plays up to n random moves near the centre, where they make many
// shapes, and stops short of ending the game.
func Crowded(tb testing.TB, rule game.Rule, size, n int, seed uint64) game.Game {
	tb.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	g := PlaySized(tb, rule, size, "")
	near := func() int { return size/2 + int(random.NormFloat64()*2.5) }
	for tries := 0; g.Len() < n && tries < 100*n; tries++ {
		if next, err := g.Play(game.Point{Col: near(), Row: near()}); err == nil && !next.Over() {
			g = next
		}
	}
	return g
}

// SkipIfShort marks a test that computes at length on one goroutine. The race
// detector has nothing to find in it and slows it twentyfold, so CI's race run is -short.
func SkipIfShort(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("a long computation, which runs without -short")
	}
}
