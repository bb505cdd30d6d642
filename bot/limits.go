package bot

import (
	"slices"
	"time"

	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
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

const (
	// A challenge pings its target, so withdrawing and repeating one is a way to pester.
	challengeBurst    = 3
	challengeInterval = 10 * time.Minute
	// Reviews and exhibitions are kept for days, so what a member may add in an hour bounds their part of the file.
	reviewsAnHour, exhibitionsAnHour = 60, 20
	// keystrokesPerCommand is how many suggestions a member may ask for, for each command that they may send.
	keystrokesPerCommand = 2
)

// requestBounds keep one member or server from holding the goroutines that a platform has for all.
var requestBounds = fair.Bounds{Member: 8, Server: 128, All: 1024}

// limits count what this process has been asked for.
type limits struct {
	requests                       *fair.Gate
	playerCommands, serverCommands *fair.Meter
	keystrokes                     *fair.Meter
	// challenges counts those that have not been accepted, from one person to another, in all channels.
	challenges           *fair.Meter
	reviews, exhibitions *fair.Meter
}

func newLimits(o Options) limits {
	return limits{
		requests:       fair.NewGate(requestBounds),
		playerCommands: fair.NewMeter(o.PlayerLimit.Commands, time.Minute),
		serverCommands: fair.NewMeter(o.ServerLimit.Commands, time.Minute),
		keystrokes:     fair.NewMeter(keystrokesPerCommand*o.PlayerLimit.Commands, time.Minute),
		challenges:     fair.NewMeter(challengeBurst, challengeBurst*challengeInterval),
		reviews:        fair.NewMeter(reviewsAnHour, time.Hour),
		exhibitions:    fair.NewMeter(exhibitionsAnHour, time.Hour),
	}
}

// admit counts a request. One that the player's limit refuses costs their server nothing, and the other way round.
func (c *call) admit() error {
	owner, now := c.Owner(), c.options.Clock.Now()
	if c.playerCommands.Take(owner.Member, 1, now) > 0 {
		return refusal{key: "refusal.too-fast"}
	}
	if c.serverCommands.Take(owner.Server, 1, now) > 0 {
		c.playerCommands.Spend(owner.Member, -1, now)
		return refusal{key: "refusal.server-busy"}
	}
	return nil
}

// checkHourly refuses one more of what a meter counts to a player who has had their number.
func (c *call) checkHourly(meter *fair.Meter) error {
	now := c.options.Clock.Now()
	if wait := meter.Wait(c.Owner().Member, now); wait > 0 {
		return refusal{"refusal.too-often", text.Args{"When": view.Moment(now.Add(wait + time.Minute))}}
	}
	return nil
}

// checkOwnRoom refuses another game to a player who has too many. Challenges to them do not count until they accept.
func (c *call) checkOwnRoom(tx storage.Tx) error {
	own, err := tx.Playing(c.place(), c.User)
	if err != nil {
		return err
	}
	own = slices.DeleteFunc(own, func(m match.Match) bool { return m.Phase == match.Challenged && m.Guest() == c.player() })
	if most := c.options.PlayerLimit.Games; most > 0 && len(own) >= most {
		return refusal{"refusal.too-many-games", text.Args{"Max": most}}
	}
	return nil
}

// checkRoom refuses a new game to a player or a server that has too many.
func (c *call) checkRoom(tx storage.Tx) error {
	most := c.options.ServerLimit.Games
	if err := c.checkOwnRoom(tx); err != nil || most == 0 {
		return err
	}
	if all, err := tx.CountLiveInServer(c.place()); err != nil || all < most {
		return err
	}
	return refusal{"refusal.server-full", text.Args{"Max": most}}
}

func challengeKey(m match.Match) string {
	return fair.OwnerAt(m.Place, m.Player(m.Host).User).Member + " " + m.Guest().User
}

// count notes a new exhibition or challenge, and forgives all challenges once one is accepted.
func (c *call) count(m match.Match) {
	switch {
	case m.IsExhibition() && m.Phase == match.Playing:
		c.exhibitions.Spend(c.Owner().Member, 1, m.Updated)
	case m.Phase == match.Challenged && !m.IsOpen():
		c.challenges.Spend(challengeKey(m), 1, m.Updated)
	case m.Latest.Verb == match.Accept:
		c.challenges.Forgive(challengeKey(m))
	}
}
