package vote

import (
	"context"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// stoppable returns the pressed game, if the caller may stop it.
func stoppable(c *command.Call, tx storage.Tx) (poll, error) {
	p, err := pressedLive(c, tx)
	if err == nil && !c.Admin && p.State.Starter != c.User {
		err = command.Refuse("vote.not-yours", nil)
	}
	return p, err
}

// askStop asks first, since the button is next to the pad.
func askStop(ctx context.Context, c *command.Call) error {
	p, err := command.Find(c, stoppable)
	if err == nil {
		c.Whisper(ctx, c.View.AskToStopVote(p.Subject))
	}
	return err
}

func stop(ctx context.Context, c *command.Call) error {
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		p, err := stoppable(c, tx)
		if err != nil {
			return err
		}
		return end(tx, &p, view.VoteStopped, now)
	})
	if err == nil {
		c.TurnPage(ctx, c.View.Say("vote.you-stopped", nil))
	}
	return err
}
