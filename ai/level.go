package ai

import "time"

// Level is a difficulty: how hard the engine looks, and how it errs.
type Level struct {
	// Depth is the most plies to search, not counting forced replies. At 1 the
	// engine judges each move by the shapes that it makes and blocks.
	Depth int
	// Candidates is the most quiet moves to try in a position; 0 is no limit.
	Candidates int
	// Time is the most that a move may take.
	Time time.Duration
	// SlipChance is how often, from 0 to 1, the engine passes over its best move.
	// It never passes over a five or the block of a four.
	SlipChance float64
	// SlipWidth is how far it then goes: to between its second and its SlipWidth-th choice.
	SlipWidth int
	// MinDelay is the least time that a reply takes in chat, so that players see
	// their own stone first. The engine itself never waits.
	MinDelay time.Duration
}

// MaxDepth is the largest Level.Depth.
const MaxDepth = 64

// DefaultLevel names the level that plays when none is asked for.
const DefaultLevel = "medium"

// Levels returns the built-in levels by name.
func Levels() map[string]Level {
	const delay = 600 * time.Millisecond
	return map[string]Level{
		"easy":   {Depth: 1, Time: 100 * time.Millisecond, SlipChance: 0.3, SlipWidth: 5, MinDelay: delay},
		"medium": {Depth: 3, Candidates: 10, Time: 300 * time.Millisecond, MinDelay: delay},
		"hard":   {Depth: MaxDepth, Time: time.Second, MinDelay: delay},
	}
}
