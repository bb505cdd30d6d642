package newgame

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// SetPosition starts a game from a position, by default with the caller to move against the AI.
func SetPosition(c *command.Call, tx storage.Tx, p *match.Proposal, position game.Game) error {
	switch opening := c.Options["opening"]; {
	case position.Over():
		return command.Refuse("refusal.position-over", nil)
	case opening != "" && opening != string(match.Free):
		return command.Refuse("refusal.position-and-opening", nil)
	}
	p.Game, p.Opening = position, match.Free
	if !p.Guest.IsAI() {
		return nil
	}
	if c.Options["color"] == "" {
		p.Color = position.Turn()
	}
	return CheckFairPlay(c, tx, position)
}

// Propose makes the new match, with its seed and, if none was asked for, a random color. It refuses one that the limits do not allow.
func Propose(c *command.Call, tx storage.Tx, p match.Proposal, now time.Time) (match.Match, error) {
	if err := cmp.Or(CheckRoom(c, tx), c.CheckHourly(c.NewGames)); err != nil {
		return match.Match{}, err
	}
	id, err := tx.NewID()
	if err != nil {
		return match.Match{}, err
	}
	random := rand.New(rand.NewPCG(cmp.Or(c.Seed, rand.Uint64()), uint64(id)))
	p.ID, p.Seed = id, random.Uint64()
	if p.Color == game.None {
		p.Color = game.Black + game.Color(random.IntN(2))
	}
	m, err := match.New(p, now)
	if err == nil && m.HasAI() {
		err = c.Work.CheckAllowance(c.Owner())
	}
	return m, err
}

// CheckOwnRoom refuses another game to a player who has too many. Challenges to them do not count until they accept.
func CheckOwnRoom(c *command.Call, tx storage.Tx) error {
	own, err := tx.Playing(c.Place(), c.User)
	if err != nil {
		return err
	}
	own = slices.DeleteFunc(own, func(m match.Match) bool { return m.Phase == match.Challenged && m.Guest() == c.Player() })
	if most := c.MostGames.Player; most > 0 && len(own) >= most {
		return command.Refuse("refusal.too-many-games", text.Args{"Max": most})
	}
	return nil
}

// CheckRoom refuses a new game to a player or a server that has too many.
func CheckRoom(c *command.Call, tx storage.Tx) error {
	most := c.MostGames.Server
	if err := CheckOwnRoom(c, tx); err != nil || most == 0 {
		return err
	}
	if all, err := tx.CountLiveInServer(c.Place()); err != nil || all < most {
		return err
	}
	return command.Refuse("refusal.server-full", text.Args{"Max": most})
}

// CheckFairPlay refuses the engine's help with a game that comes near one that the caller
// is playing against a member, near one of some others that is between members, or near one that a channel is playing.
// A feature may withhold others.
func CheckFairPlay(c *command.Call, tx storage.Tx, g game.Game, others ...match.Match) error {
	own, err := tx.PlayingAnywhere(c.Platform, c.User)
	for _, m := range append(own, others...) {
		if m.Phase == match.Playing && m.Kind() == match.BetweenPeople && coach.Reveals(g, m.Game) {
			return command.Refuse("refusal.live-position", text.Args{"Number": m.ID})
		}
	}
	if err != nil {
		return err
	}
	shared, err := c.LiveActivityGames(tx)
	for _, live := range shared {
		if coach.Reveals(g, live.Game) {
			return command.Refuse("vote.live-position", nil)
		}
	}
	return cmp.Or(err, c.Table.Withhold(c, tx, g))
}
