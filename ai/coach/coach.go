// Package coach uses the engine to teach: it reviews games, gives hints, sets
// puzzles, and plays at a strength that follows its opponent's.
package coach

import (
	"math"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/solver"
	"gomokubot/game"
)

// engine gives the level of a search of so many nodes. A bound in nodes makes a busy machine give the same answers as an idle one.
type engine func(nodes int) ai.Level

// analyst judges for reviews and hints: master, with the solver too.
func analyst(nodes int) ai.Level {
	level := ai.Levels()["master"]
	level.Nodes, level.Time, level.MemoryMB, level.Solver = nodes, time.Hour, 8, true
	return level
}

// puzzler does without the network. Each shipped puzzle is known to be within its reach, and a new network cannot change that.
func puzzler(nodes int) ai.Level {
	level := analyst(nodes)
	level.Network = false
	return level
}

// prover gives nearly all its nodes to the solver.
func (e engine) prover(nodes int) ai.Level {
	level := e(solver.BudgetShare * max(nodes, 1))
	level.Depth, level.Fours = 1, 0
	return level
}

// glance looks one move ahead, which is quick enough to need no limit.
func (e engine) glance() ai.Level {
	level := e(0)
	level.Depth, level.Fours, level.Solver = 1, 0, false
	return level
}

// ExactMoves is the longest win whose count is exact, as every search finds a shorter one. A longer count is only a limit.
const ExactMoves = 3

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
