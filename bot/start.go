package bot

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func (c *call) start(ctx context.Context) error {
	proposal, err := c.proposal()
	if err != nil {
		return err
	}
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		if c.MayReplace {
			if err := c.dropUntouchedGame(tx, now); err != nil {
				return match.Match{}, err
			}
		}
		return c.propose(tx, proposal, now)
	})
}

// proposal reads the options of start. A random color is left as game.None.
func (c *call) proposal() (match.Proposal, error) {
	p := match.Proposal{Place: c.place(), Host: c.player()}
	switch opponent := c.Options["opponent"]; {
	case opponent == "" || c.Accounts[opponent] == chat.Self:
		p.Guest.Level, p.Color = cmp.Or(c.Options["difficulty"], c.options.DefaultLevel), game.Black
	case c.Accounts[opponent] == chat.OtherBot:
		return p, refusal{key: "refusal.bot-opponent"}
	default:
		p.Guest.User = opponent
	}
	if color, ok := c.Options["color"]; ok {
		p.Color = map[string]game.Color{"black": game.Black, "white": game.White}[color]
	}
	var rule game.Rule
	if err := rule.UnmarshalText([]byte(cmp.Or(c.Options["rule"], game.Freestyle.String()))); err != nil {
		return p, err
	}
	size, err := strconv.Atoi(cmp.Or(c.Options["size"], strconv.Itoa(game.DefaultSize)))
	if err != nil {
		return p, err
	}
	p.Game, err = game.New(rule, size)
	return p, err
}

func (c *call) dropUntouchedGame(tx storage.Tx, now time.Time) error {
	m, err := tx.Current(c.place(), c.User)
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	if err != nil || !m.AgainstAI() {
		return err
	}
	if dropped, refused := m.Apply(c.action(match.Withdraw), now); refused == nil {
		return service.Discard(tx, dropped)
	}
	return nil
}

// rematch proposes the game again, or accepts if the opponent already has.
func (c *call) rematch(ctx context.Context) error {
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		finished, err := c.subject(tx)
		if err != nil {
			return finished, err
		}
		proposal, err := finished.Rematch(c.player())
		if err != nil {
			return finished, err
		}
		theirs, err := tx.Current(c.place(), proposal.Guest.User)
		if err == nil && theirs.Phase == match.Challenged && theirs.RematchOf == finished.ID {
			return theirs.Apply(match.Action{Verb: match.Accept, By: c.player()}, now)
		}
		return c.propose(tx, proposal, now)
	})
}

// propose makes the new match, with its share of chance.
func (c *call) propose(tx storage.Tx, p match.Proposal, now time.Time) (match.Match, error) {
	id, err := tx.NewID()
	if err != nil {
		return match.Match{}, err
	}
	random := rand.New(rand.NewPCG(cmp.Or(c.options.Seed, rand.Uint64()), uint64(id)))
	p.ID, p.Seed = id, random.Uint64()
	if p.Color == game.None {
		p.Color = game.Black + game.Color(random.IntN(2))
	}
	m, err := match.New(p, now)
	if err == nil && m.Phase == match.Challenged && !c.challenges.allows(m) {
		err = refusal{"refusal.too-many-challenges", text.Args{"Opponent": c.view.Player(p.Guest)}}
	}
	return m, err
}
