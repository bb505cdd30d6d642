package command

import (
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/view"
)

// A message other than a board is only logged if it fails: nothing depends on it, and the player can ask again.

// Whisper shows a message to the caller alone.
func (c *Call) Whisper(ctx context.Context, message chat.Message) {
	c.LogFailure(c.Reply.Whisper(ctx, message))
}

// Update replaces the message whose control was used.
func (c *Call) Update(ctx context.Context, message chat.Message) {
	c.LogFailure(c.Reply.Update(ctx, message))
}

// Post shows a message to the channel.
func (c *Call) Post(ctx context.Context, message chat.Message) { c.LogFailure(c.Publish(ctx, message)) }

// TurnPage answers a command with a whisper, and a button on that whisper in its place.
func (c *Call) TurnPage(ctx context.Context, message chat.Message) {
	c.LogFailure(c.Turn(ctx, message))
}

// Turn is TurnPage as a Send: it returns a failure, and does not log it.
func (c *Call) Turn(ctx context.Context, message chat.Message) error {
	if c.Pressed.Private {
		return c.Reply.Update(ctx, message)
	}
	return c.Reply.Whisper(ctx, message)
}

// Publish is Post as a Send: it returns a failure, and does not log it.
func (c *Call) Publish(ctx context.Context, message chat.Message) error {
	_, err := c.Reply.Post(ctx, message)
	return err
}

// BoardOptions returns the way in which the caller likes to see a board.
func (c *Call) BoardOptions(ctx context.Context) view.BoardOptions {
	return view.BoardOptions{
		Painter: c.Work.Painter(ctx, c.Owner(), fair.Asked), TextOnly: !c.Can.Attach, PadSize: c.Can.PadSize, Profile: c.Profile, Ladder: c.Ladder,
	}
}

// Send is a way to show a message: Publish, Turn, or a method of the Reply.
type Send func(context.Context, chat.Message) error

// Draw sends a message that has a picture, and again without the picture or the pad if that is refused.
func (c *Call) Draw(ctx context.Context, send Send, compose func(view.BoardOptions) (chat.Message, error)) error {
	for options := c.BoardOptions(ctx); ; {
		message, err := compose(options)
		if err != nil {
			return err
		}
		if err := send(ctx, message); !options.Simplify(err) {
			c.LogFailure(err)
			return nil
		}
	}
}

// Remark whispers words that follow an answer, if there are any.
func (c *Call) Remark(ctx context.Context, words chat.Text) {
	if len(words) > 0 {
		c.Whisper(ctx, chat.Message{Text: words})
	}
}

// LogFailure logs a reply that was not delivered, if err is not nil.
func (c *Call) LogFailure(err error) {
	if err != nil {
		c.Logger.Warn("a reply was not delivered", "channel", c.Channel, "error", err)
	}
}

// Ask has the caller type something. It is refused if that is too late, or the platform cannot ask.
func (c *Call) Ask(ctx context.Context, question chat.Question) error {
	if asker, ok := c.Reply.(chat.Asker); ok && asker.Ask(ctx, question) == nil {
		return nil
	}
	return Refuse("refusal.overloaded", nil)
}
