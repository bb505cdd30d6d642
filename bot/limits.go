package bot

import (
	"context"
	"slices"
	"time"

	"gomokubot/bot/internal/ration"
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
	// reviewCost is charged in advance, since a review names no player while it runs. It is several
	// times what one takes, because all servers wait in one line for reviews.
	reviewCost = 15 * time.Second
)

// meters count what this process has been asked for.
type meters struct {
	playerCommands, serverCommands *ration.Meter
	// challenges counts those that have not been accepted, from one person to another, in all channels.
	challenges *ration.Meter
	thinking   *ration.Thinking
}

func newMeters(o Options) meters {
	return meters{
		ration.NewMeter(o.PlayerLimit.Commands, time.Minute), ration.NewMeter(o.ServerLimit.Commands, time.Minute),
		ration.NewMeter(challengeBurst, challengeBurst*challengeInterval), ration.NewThinking(o.Workers, o.PlayerLimit.AITime, o.ServerLimit.AITime),
	}
}

// admit counts a request. One that the player's limit refuses costs their server nothing.
func (c *call) admit() error {
	player, server, now := ration.PlayerKey(c.place(), c.User), ration.ServerKey(c.place()), c.options.Clock.Now()
	switch {
	case c.playerCommands.Wait(player, now) > 0:
		return refusal{key: "refusal.too-fast"}
	case c.serverCommands.Wait(server, now) > 0:
		return refusal{key: "refusal.server-busy"}
	}
	c.playerCommands.Spend(player, 1, now)
	c.serverCommands.Spend(server, 1, now)
	return nil
}

// checkRoom refuses a new game to a player or a server that has too many.
func (c *call) checkRoom(tx storage.Tx) error {
	own, err := tx.Playing(c.place(), c.User)
	if err != nil {
		return err
	}
	own = slices.DeleteFunc(own, func(m match.Match) bool { return m.Phase == match.Challenged && m.Guest() == c.player() })
	if most := c.options.PlayerLimit.Games; most > 0 && len(own) >= most {
		return refusal{"refusal.too-many-games", text.Args{"Max": most}}
	}
	if most := c.options.ServerLimit.Games; most > 0 {
		if all, err := tx.CountLiveInServer(c.place()); err != nil || all < most {
			return err
		}
		return refusal{"refusal.server-full", text.Args{"Max": most}}
	}
	return nil
}

// checkAITime refuses what would make the AI think for a player or a server that has had its share.
func (c *call) checkAITime() error {
	if wait := c.thinking.Wait(c.place(), c.User); wait > 0 {
		return refusal{"refusal.ai-time", text.Args{"When": view.Moment(c.options.Clock.Now().Add(wait + time.Minute))}}
	}
	return nil
}

// think runs the engine for the caller.
func (c *call) think(ctx context.Context, work func() error) error {
	if err := c.checkAITime(); err != nil {
		return err
	}
	return c.thinking.Do(ctx, c.place(), c.User, func(time.Duration) error { return c.service.Pool.Do(ctx, work) })
}

func challengeKey(m match.Match) string {
	return ration.PlayerKey(m.Place, m.Player(m.Host).User) + " " + m.Guest().User
}

// noteChallenge counts a new challenge, and forgives all of them once one is accepted.
func (c *call) noteChallenge(m match.Match) {
	switch {
	case m.Phase == match.Challenged && !m.IsOpen():
		c.challenges.Spend(challengeKey(m), 1, m.Updated)
	case m.Latest.Verb == match.Accept:
		c.challenges.Forgive(challengeKey(m))
	}
}
