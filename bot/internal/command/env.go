package command

import (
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
