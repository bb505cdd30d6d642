package coach

import (
	"context"
	"errors"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/view"
)

func replayForChannel(ctx context.Context, c *command.Call) error {
	found, err := lookup.FromOptions(ctx, c)
	if err != nil {
		return err
	}
	if found.Private {
		return replay(ctx, c, found, c.View, c.Reply.Whisper)
	}
	return replay(ctx, c, found, c.Public, c.Publish)
}

// replayForCaller answers in private, since everyone may press the button again and again.
func replayForCaller(ctx context.Context, c *command.Call) error {
	found, err := lookup.FromControl(c)
	if err != nil {
		return err
	}
	return replay(ctx, c, found, c.View, c.Reply.Whisper)
}

func replay(ctx context.Context, c *command.Call, found lookup.Found, v view.View, send command.Send) error {
	refused := command.Refuse("refusal.no-files", nil)
	if !c.Can.Attach {
		return refused
	}
	message, err := v.Replay(found.Game, c.BoardOptions(ctx))
	if err != nil {
		return err
	}
	if err = send(ctx, message); errors.Is(err, chat.ErrNoFiles) {
		return refused
	}
	c.LogFailure(err)
	c.Remark(ctx, found.Remarks)
	return nil
}
