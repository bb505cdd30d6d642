package ai

import (
	"time"

	"gomokubot/ai/internal/solver"
)

// Algorithm is a way to search.
type Algorithm string

const (
	// AlphaBeta is negamax with alpha-beta pruning. An empty Algorithm means it too.
	AlphaBeta Algorithm = "alphabeta"
	// MCTS is Monte Carlo tree search.
	MCTS Algorithm = "mcts"
)

// Level is a difficulty: how the engine looks, how hard, and how it errs.
type Level struct {
	Algorithm Algorithm
	// Depth is the most plies to search, not counting forced replies. At 1 the
	// engine judges each move by the shapes that it makes and blocks. For MCTS it
	// is the most plies that a simulation plays before the position is estimated.
	Depth int
	// Candidates is the most moves to try in a position, not counting those that
	// turn out to lose; 0 is no limit.
	Candidates int
	// Time is the most that a move may take.
	Time time.Duration
	// Nodes is the most positions that a thread may visit for a move; 0 is no limit.
	// With one thread and time to spare, it makes play the same on every machine.
	Nodes int
	// Fours is the longest run of continuous fours that AlphaBeta follows past its depth.
	Fours int
	// Selective makes AlphaBeta skip unlikely moves, to see much further along likely ones.
	Selective bool
	// Network makes AlphaBeta judge positions and order moves with the neural network too,
	// on boards of 11 lines or more.
	Network bool
	// Solver makes the engine look for a win by continuous threats first.
	Solver bool
	// Book makes it open from its book, on boards of the default size. Only freestyle, standard and renju have one.
	Book bool
	// Threads is how many CPUs one search uses; 0 means 1.
	Threads int
	// MemoryMB bounds a search's tables, in mebibytes; 0 means 1.
	MemoryMB int
	// SlipChance is how often, from 0 to 1, the engine passes over its best move.
	// It never passes over a five or the block of a four.
	SlipChance float64
	// SlipWidth is how far it then goes: to between its second and its SlipWidth-th choice.
	SlipWidth int
	// Adaptive asks a caller who knows the opponent to play by coach.Adaptive, within
	// the level's Time and MemoryMB. The engine itself ignores it.
	Adaptive bool
	// MinDelay is the least time that a reply takes in chat, so that players see
	// their own stone first. The engine itself never waits.
	MinDelay time.Duration
	// MissDiagonal is how often, from 0 to 1, the engine overlooks what either side has on
	// the diagonals. It still takes a five and blocks a four.
	MissDiagonal float64
	// MissFar is the same for the points more than two lines from the last move.
	MissFar float64
	// InLadder tells the built-in level2, level3, level5, level6, level8 and level9 from a caller's
	// own levels of those names. Only Ladder reads it.
	InLadder bool
	// Thrifty makes AlphaBeta stop once its best move has settled, which is mostly well within Time.
	// It suits a clock on which the time that one move saves is there for the next.
	Thrifty bool
}

const (
	// MaxDepth is the largest Level.Depth.
	MaxDepth = 64
	// MaxFours is the largest Level.Fours.
	MaxFours = solver.MaxFours
)

// DefaultLevel names the level that plays when none is asked for.
const DefaultLevel = "medium"

// Levels returns the built-in levels by name.
func Levels() map[string]Level {
	levels := map[string]Level{
		"easy":   {Depth: 1, Time: 100 * time.Millisecond, MemoryMB: 1, SlipChance: 0.3, SlipWidth: 5},
		"medium": {Depth: 3, Candidates: 10, Time: 300 * time.Millisecond, Book: true, MemoryMB: 1},
		"hard":   {Depth: MaxDepth, Candidates: 16, Time: time.Second, Fours: 4, Book: true, MemoryMB: 8},
		"master": {Depth: MaxDepth, Time: 2 * time.Second, Fours: MaxFours, Selective: true, Network: true, Book: true, MemoryMB: 32},

		"level2": {Depth: 2, Candidates: 1, Time: 150 * time.Millisecond, MemoryMB: 1, MissDiagonal: 0.55, MissFar: 0.85, InLadder: true},
		"level3": {Depth: 4, Candidates: 10, Time: 200 * time.Millisecond, MemoryMB: 1, MissDiagonal: 0.25, MissFar: 0.33, InLadder: true},
		"level5": {Depth: 5, Candidates: 8, Time: 400 * time.Millisecond, Book: true, MemoryMB: 1, InLadder: true},
		"level6": {Depth: 6, Candidates: 12, Time: 600 * time.Millisecond, Fours: 4, Book: true, MemoryMB: 1, InLadder: true},
		"level8": {Depth: MaxDepth, Candidates: 8, Time: time.Second, Fours: 4, Selective: true, Book: true, MemoryMB: 8, InLadder: true},
		"level9": {Depth: MaxDepth, Time: 2 * time.Second, Fours: MaxFours, Selective: true, Book: true, MemoryMB: 16, InLadder: true},

		"mcts":     {Algorithm: MCTS, Depth: 8, Candidates: 16, Time: 800 * time.Millisecond, MemoryMB: 16},
		"adaptive": {Depth: 3, Candidates: 10, Time: time.Second, MemoryMB: 8, Adaptive: true},
	}
	for name, level := range levels {
		if level.Algorithm == "" {
			level.Algorithm = AlphaBeta
		}
		level.Threads, level.MinDelay = 1, 600*time.Millisecond
		levels[name] = level
	}
	return levels
}
