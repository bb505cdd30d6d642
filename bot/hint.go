package bot

import (
	"context"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// hint takes the game out of the records before it says anything.
func (c *call) hint(ctx context.Context) error {
	if err := c.checkAITime(); err != nil {
		return err
	}
	var m match.Match
	err := c.service.Update(c.event(), func(tx storage.Tx, _ time.Time) (err error) {
		if m, err = c.subject(tx); err != nil {
			return err
		}
		if m, err = m.Hinted(c.action(match.Move)); err != nil {
			return err
		}
		if err := c.checkFairPlay(tx, m.Game); err != nil {
			return err
		}
		return tx.PutMatch(m)
	})
	if err != nil {
		return err
	}
	var hint coach.Hint
	err = c.think(ctx, func() (err error) {
		hint, err = coach.Suggest(ctx, m.Game)
		return err
	})
	if err != nil {
		return err
	}
	return c.draw(ctx, c.reply.Whisper, func(options view.BoardOptions) (chat.Message, error) { return c.view.Hint(m, hint, options) })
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
