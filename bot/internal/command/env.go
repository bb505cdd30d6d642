package command

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"gomokubot/ai"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/service"
)

// Env is the parts of the bot that features work with.
type Env struct {
	*service.Service
	Levels Levels
	// MostGames is how many live games a player may have in a server, and a server in all. Zero is no limit.
	MostGames struct{ Player, Server int }
	// NewGames counts the games and challenges that each member has started.
	NewGames *fair.Meter
	// Seed, unless zero, makes chance the same on every run.
	Seed uint64
	// Table is set once the features are known.
	Table *Table
}

// Levels are the difficulties on offer.
type Levels struct {
	ByName map[string]ai.Level
	// Default names one of them. IsSet means that the host has chosen it.
	Default string
	IsSet   bool
}

// Get lets a game go on after its level has been taken out of the config.
func (l Levels) Get(name string) ai.Level {
	if level, ok := l.ByName[name]; ok {
		return level
	}
	return l.ByName[l.Default]
}

// Names lists the levels from the quickest, which is also the weakest, to the slowest, and then those that adapt.
func (l Levels) Names() []string {
	rank := func(name string) time.Duration {
		if level := l.ByName[name]; !level.Adaptive {
			return level.Time
		}
		return math.MaxInt64
	}
	return slices.SortedFunc(maps.Keys(l.ByName), func(x, y string) int { return cmp.Or(cmp.Compare(rank(x), rank(y)), cmp.Compare(x, y)) })
}
