package bot

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func (c *call) start(ctx context.Context) (err error) {
	var from askedFor
	if c.Options["moves"] != "" {
		if from, err = c.askedGame(ctx); err != nil {
			return err
		}
	}
	err = c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		p, err := c.terms(tx)
		if err == nil {
			err = c.seatPlayers(&p)
		}
		if err == nil && from.game.Len() > 0 {
			err = c.setPosition(tx, &p, from.game)
		}
		if err == nil && c.MayReplace {
			err = c.dropUntouchedGame(tx)
		}
		if err != nil {
			return match.Match{}, err
		}
		return c.propose(tx, p, now)
	})
	if err == nil {
		from.remarks = text.Join("\n", from.remarks, c.unusedOptions())
		c.remark(ctx, from)
	}
	return err
}

// unusedOptions says which of the options given mean nothing against this opponent.
func (c *call) unusedOptions() chat.Text {
	switch {
	case c.againstAI() && c.Options["clock"] != "":
		return c.view.Text("private.no-clock", nil)
	case !c.againstAI() && c.Options["difficulty"] != "":
		return c.view.Text("private.no-difficulty", nil)
	default:
		return nil
	}
}

func (c *call) againstAI() bool {
	opponent := c.Options["opponent"]
	return opponent == "" || c.Accounts[opponent] == chat.Self
}

// setPosition starts a game from a position, by default with the caller to move against the AI.
func (c *call) setPosition(tx storage.Tx, p *match.Proposal, position game.Game) error {
	switch opening := c.Options["opening"]; {
	case position.Over():
		return refusal{key: "refusal.position-over"}
	case opening != "" && opening != string(match.Free):
		return refusal{key: "refusal.position-and-opening"}
	}
	p.Game, p.Opening = position, match.Free
	if !p.Guest.IsAI() {
		return nil
	}
	if c.Options["color"] == "" {
		p.Color = position.Turn()
	}
	return c.checkFairPlay(tx, position)
}

// seatPlayers reads the options opponent and color. A random color is left as game.None.
func (c *call) seatPlayers(p *match.Proposal) error {
	switch opponent := c.Options["opponent"]; {
	case c.againstAI():
		p.Color = game.Black
	case c.Accounts[opponent] == chat.OtherBot:
		return refusal{key: "refusal.bot-opponent"}
	default:
		p.Guest = match.Player{User: opponent}
	}
	if color, ok := c.Options["color"]; ok {
		p.Color = map[string]game.Color{"black": game.Black, "white": game.White}[color]
	}
	return nil
}

func (c *call) dropUntouchedGame(tx storage.Tx) error {
	m, err := tx.Current(c.place(), c.User)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return nil
	case err == nil && m.HasAI() && m.Game.Len() <= int(m.Host-game.Black): // at most the AI has moved
		return tx.DeleteMatch(m)
	default:
		return err
	}
}

// rematch proposes the game again, or accepts if the opponent already has.
func (c *call) rematch(ctx context.Context) error {
	var finished match.Match
	err := c.change(ctx, func(tx storage.Tx, now time.Time) (_ match.Match, err error) {
		if finished, err = c.subject(tx); err != nil {
			return finished, err
		}
		proposal, err := finished.Rematch(c.player())
		if err == nil {
			_, err = c.allowedSettings(tx)
		}
		if err != nil {
			return finished, err
		}
		theirs, err := tx.Current(c.place(), proposal.Guest.User)
		if err == nil && theirs.Phase == match.Challenged && theirs.RematchOf == finished.ID {
			return c.accept(tx, theirs, 0, now)
		}
		return c.propose(tx, proposal, now)
	})
	if err == nil && finished.BeganFromPosition() {
		c.whisper(ctx, c.view.Say("private.empty-rematch", nil))
	}
	return err
}

// propose makes the new match, with its share of chance.
func (c *call) propose(tx storage.Tx, p match.Proposal, now time.Time) (match.Match, error) {
	if err := c.checkRoom(tx); err != nil {
		return match.Match{}, err
	}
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
	if err == nil && m.Phase == match.Challenged && !m.IsOpen() && c.challenges.Wait(challengeKey(m), now) > 0 {
		err = refusal{"refusal.too-many-challenges", text.Args{"Opponent": c.view.Player(p.Guest)}}
	}
	if err == nil && m.HasAI() {
		err = c.work.CheckAllowance(c.Owner())
	}
	return m, err
}
