package bot

import (
	"context"
	"errors"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
)

func (c *call) replay(ctx context.Context) error {
	asked, err := c.askedGame(ctx)
	if err != nil {
		return err
	}
	refused := refusal{key: "refusal.no-files"}
	if c.TextOnly {
		return refused
	}
	v, send := c.audience()
	options := c.boardOptions()
	options.Painter = c.work.Painter(ctx, c.Owner(), fair.Asked)
	message, err := v.Replay(asked.game, options)
	if err != nil {
		return err
	}
	if err = send(ctx, message); errors.Is(err, chat.ErrNoFiles) {
		return refused
	}
	c.logFailure(err)
	c.remark(ctx, asked)
	return nil
}
