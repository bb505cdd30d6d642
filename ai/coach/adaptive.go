package coach

import (
	"context"
	"math"
	"slices"

	"gomokubot/ai"
	"gomokubot/game"
)

// Adaptive is what the adaptive opponent has learned about one player.
// The zero value has not met them yet.
type Adaptive struct {
	// Shift is how far the strength, from 0 to 1, has moved from where it starts.
	Shift float64
	Games int
	// Lost holds the Keys of the early positions that it chose in the games that it lost, the latest last.
	Lost []uint64
}

const (
	startingStrength = 0.3
	// The step after a game starts large, to find the player's strength, and shrinks to hold it.
	firstStep, lastStep = 0.16, 0.02
	openingPlies        = 16
	mostRemembered      = 128
	// detourCost is the most winning chance worth giving up to leave a line that has lost.
	detourCost = 0.15
)

// Strength is from 0, which a beginner beats, to 1.
func (a Adaptive) Strength() float64 { return startingStrength + a.Shift }

// level turns the strength into a way to play. Slips fade out over the lower half of the
// scale, while the search doubles at every fifteenth of it. base gives the limits of time and memory.
func (a Adaptive) level(base ai.Level) ai.Level {
	s := a.Strength()
	level := ai.Level{
		Depth: ai.MaxDepth, Selective: true, Time: base.Time, MemoryMB: base.MemoryMB,
		Nodes: int(16 * math.Exp2(15*s)), Fours: int(max(s-0.4, 0) / 0.6 * ai.MaxFours),
		SlipChance: 0.8 * math.Pow(max(1-2*s, 0), 1.5), SlipWidth: 4 + int(8*max(1-4*s, 0)),
	}
	if s < 0.1 {
		level.Depth = 1
	}
	return level
}

// Choose is like ai.Choose at the present strength, but steers away from lines that it has lost.
func (a Adaptive) Choose(ctx context.Context, g game.Game, base ai.Level, seed uint64) (game.Point, error) {
	level := a.level(base)
	first, err := ai.Choose(ctx, g, level, seed)
	if err != nil || g.Len() == 0 || !a.hasLost(g, first) {
		return first, err
	}
	// Mirror images of the lost move take up lines too.
	level.Depth, level.Nodes = ai.MaxDepth, max(level.Nodes, 5000)
	analysis, err := ai.Analyze(ctx, g, level, 12)
	for _, line := range analysis.Lines {
		if isNearlyAsGood(line, analysis.Lines[0]) && !a.hasLost(g, line.Moves[0]) {
			return line.Moves[0], nil
		}
	}
	return first, err
}

// isNearlyAsGood allows no detour into a proved loss, or away from the shortest proved win.
func isNearlyAsGood(line, best ai.Line) bool {
	if best.Forced > 0 {
		return line.Forced == best.Forced
	}
	return line.Forced >= 0 && line.Chance() >= best.Chance()-detourCost
}

func (a Adaptive) hasLost(g game.Game, move game.Point) bool {
	next, _ := g.Play(move)
	return slices.Contains(a.Lost, Key(next))
}

// After returns what it knows after a game in which it played a side. winner is game.None for a draw.
func (a Adaptive) After(g game.Game, side, winner game.Color) Adaptive {
	a.Games++
	step := a.LastStep()
	switch winner {
	case side:
		a.Shift = max(a.Shift-step, -startingStrength)
	case side.Opponent():
		a.Shift = min(a.Shift+step, 1-startingStrength)
		a.Lost = slices.Clip(a.Lost)
		for plies := 2; plies <= min(g.Len(), openingPlies); plies++ {
			if early := g.Undo(g.Len() - plies); early.Turn() != side {
				a.Lost = append(a.Lost, Key(early))
			}
		}
		a.Lost = a.Lost[max(len(a.Lost)-mostRemembered, 0):]
	}
	return a
}

// LastStep is how far its latest game could move the strength.
func (a Adaptive) LastStep() float64 {
	return max(firstStep/(1+float64(max(a.Games-1, 0))/4), lastStep)
}

// WithoutWin forgets a game that it won, for which it gave up the given strength.
func (a Adaptive) WithoutWin(eased float64) Adaptive {
	a.Games, a.Shift = max(a.Games-1, 0), min(a.Shift+eased, 1-startingStrength)
	return a
}
