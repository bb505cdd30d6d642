package bot

import (
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/feature/vote"
)

// Limit is what one player, or one server, may use. A zero field is no limit.
type Limit struct {
	// Commands is how many commands and presses a minute.
	Commands int
	// Games is how many live games; a player's are counted in each server.
	Games int
	// AITime is how long the AI may think in an hour.
	AITime time.Duration
}

// keystrokesPerCommand is how many suggestions a member may ask for, for each command that they may send.
const keystrokesPerCommand = 2

// freeVotes is how many of a member's votes in a minute their server's limit does not count, so that no crowd is too large for it.
const freeVotes = 10

// requestBounds keep one member from holding the goroutines that a platform has for all. A server's
// bound is no lower than Discord's number of handlers, so that a crowd there waits instead of being refused.
var requestBounds = fair.Bounds{Member: 8, Server: 128, All: 1024}

// limits count the requests that this process has had.
type limits struct {
	requests                                          *fair.Gate
	playerCommands, serverCommands, keystrokes, votes *fair.Meter
}

func newLimits(o Options) limits {
	return limits{
		requests:       fair.NewGate(requestBounds),
		playerCommands: fair.NewMeter(o.PlayerLimit.Commands, time.Minute),
		serverCommands: fair.NewMeter(o.ServerLimit.Commands, time.Minute),
		keystrokes:     fair.NewMeter(keystrokesPerCommand*o.PlayerLimit.Commands, time.Minute),
		votes:          fair.NewMeter(freeVotes, time.Minute),
	}
}

// newGamesMeter bounds how fast a member can add to the file, since games that were played are kept for good.
func newGamesMeter(o Options) *fair.Meter {
	const gamesAnHour = 120
	if o.PlayerLimit.Commands == 0 {
		return fair.NewMeter(0, time.Hour)
	}
	return fair.NewMeter(gamesAnHour, time.Hour)
}

// admit counts a request. One that the player's limit refuses costs their server nothing, and the other way round.
func (l limits) admit(c *command.Call) error {
	owner, now := c.Owner(), c.Clock.Now()
	if l.playerCommands.Take(owner.Member, 1, now) > 0 {
		return command.Refuse("refusal.too-fast", nil)
	}
	isFree := func() bool { return l.votes.Take(owner.Member, 1, now) == 0 }
	if vote.IsMeant(c) && isFree() || l.serverCommands.Take(owner.Server, 1, now) == 0 {
		return nil
	}
	if vote.TakesMove(c) && isFree() { // last, since this reads the store
		return nil
	}
	l.playerCommands.Spend(owner.Member, -1, now)
	return command.Refuse("refusal.server-busy", nil)
}
