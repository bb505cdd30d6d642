package bot

import (
	"context"
	"errors"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// hint takes the game out of the records once the hint is ready, and before it is shown.
func (c *call) hint(ctx context.Context) error {
	before, err := read(c, func(tx storage.Tx) (match.Match, error) {
		m, err := c.subject(tx)
		if err != nil {
			return m, err
		}
		if _, err := m.Hinted(c.action(match.Move)); err != nil {
			return m, err
		}
		return m, c.checkFairPlay(tx, m.Game)
	})
	if err != nil {
		return err
	}
	hint, err := c.work.Hint(ctx, c.Owner(), before.Game)
	if err != nil {
		return err
	}
	var hinted match.Match
	action := match.Action{By: c.player(), Position: before.Position}
	err = c.service.Update(c.event(), func(tx storage.Tx, _ time.Time) (err error) {
		if before, err = tx.Match(before.ID); err != nil {
			return err
		}
		if hinted, err = before.Hinted(action); err != nil {
			return err
		}
		return tx.PutMatch(hinted)
	})
	if err != nil {
		return err
	}
	var failure error
	whisper := func(ctx context.Context, message chat.Message) error {
		failure = c.reply.Whisper(ctx, message)
		return failure
	}
	err = c.draw(ctx, whisper, func(options view.BoardOptions) (chat.Message, error) { return c.view.Hint(hinted, hint, options) })
	if (err != nil || failure != nil) && !before.Assisted {
		return errors.Join(err, c.takeBackHint(before))
	}
	return err
}

// takeBackHint returns a game to the records after a hint that the player did not get, unless they have played on.
func (c *call) takeBackHint(before match.Match) error {
	return c.options.Store.Update(func(tx storage.Tx) error {
		m, err := tx.Match(before.ID)
		if err != nil || m.Revision != before.Revision {
			return err
		}
		m.Assisted = false
		return tx.PutMatch(m)
	})
}

// checkFairPlay refuses the engine's help with a game that comes near one that the caller is playing against a member.
func (c *call) checkFairPlay(tx storage.Tx, g game.Game) error {
	own, err := tx.PlayingAnywhere(c.Platform, c.User)
	if c.Command == "review" && err == nil { // its answer is public, so the players would see it
		var here []match.Match
		here, err = tx.LiveInChannel(c.place())
		own = append(own, here...)
	}
	for _, m := range own {
		if m.Phase == match.Playing && !m.HasAI() && coach.Reveals(g, m.Game) {
			return refusal{key: "refusal.live-position"}
		}
	}
	return err
}
