// Package coach uses the engine to teach: it reviews games, gives hints, sets
// puzzles, and plays at a strength that follows its opponent's.
package coach

import (
	"math"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/internal/board"
	"gomokubot/game"
)

// analyst is the engine at full strength, bounded by nodes so that a busy machine
// gives the same answers as an idle one.
func analyst(nodes int) ai.Level {
	level := ai.Levels()["master"]
	level.Nodes, level.Time, level.MemoryMB = nodes, time.Hour, 8
	return level
}

// movesOf turns the plies of a forced win into the winner's moves.
func movesOf(plies int) int { return (plies + 1) / 2 }

// Key identifies a position's stones and board size, however it is turned or
// mirrored and in whatever order it was played. Keys are stored, so it must not change.
func Key(g game.Game) uint64 {
	least, moves := uint64(math.MaxUint64), g.Moves()
	for s := range board.Symmetry(board.Symmetries) {
		sum := uint64(g.Size())
		for i, p := range moves {
			p = s.Apply(p, g.Size())
			x := uint64(1+(p.Col*game.MaxSize+p.Row)*2+i%2) * 0x9E3779B97F4A7C15
			x = (x ^ x>>29) * 0xBF58476D1CE4E5B9
			sum += x ^ x>>32
		}
		least = min(least, sum)
	}
	return least
}

// Reveals reports whether the engine's view of g would help in a live game: g reaches
// its position, or one at most two moves before, however turned or reordered.
func Reveals(g, live game.Game) bool {
	// Games often share their first few stones, which gives nothing away unless g is about them.
	const commonStones, near = 4, 2
	for n := max(live.Len()-near, 1); n <= min(live.Len(), g.Len()); n++ {
		if (n > commonStones || n == live.Len() && g.Len() <= n+near) && Key(g.Undo(g.Len()-n)) == Key(live.Undo(live.Len()-n)) {
			return true
		}
	}
	return false
}
