package bot

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// call is one request being handled.
type call struct {
	*Bot
	chat.Request
	reply chat.Reply
	// control is the zero value for a command.
	control view.Control
}

func (c *call) place() match.Place {
	return match.Place{Platform: c.Platform, Server: c.Server, Channel: c.Channel}
}

func (c *call) player() match.Player { return match.Player{User: c.User} }

func (c *call) action(verb match.Verb) match.Action {
	return match.Action{Verb: verb, By: c.player(), Position: c.control.Position}
}

// subject returns the match that the request is about: the one that its control
// names, or else the caller's in this channel.
func (c *call) subject(tx storage.Tx) (match.Match, error) {
	if c.control.Match == 0 {
		m, err := tx.Current(c.place(), c.User)
		if errors.Is(err, storage.ErrNotFound) {
			err = refusal{key: "refusal.no-game"}
		}
		return m, err
	}
	m, err := tx.Match(c.control.Match)
	if errors.Is(err, storage.ErrNotFound) || err == nil && m.Place != c.place() {
		err = match.Stale
	}
	return m, err
}

func (c *call) read(find func(storage.Tx) (match.Match, error)) (m match.Match, err error) {
	err = c.options.Store.View(func(tx storage.Tx) (err error) {
		m, err = find(tx)
		return err
	})
	return m, err
}

// act applies a verb to the subject, and shows the result.
func (c *call) act(ctx context.Context, verb match.Verb) error {
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := c.subject(tx)
		if err != nil {
			return m, err
		}
		return m.Apply(c.action(verb), now)
	})
}

// change commits first and speaks second, so that nothing is shown that is not on disk.
func (c *call) change(ctx context.Context, change service.Change) error {
	m, err := c.service.Commit(service.Event{Platform: c.Platform, ID: c.ID}, change)
	if err != nil {
		return err
	}
	c.challenges.note(m)
	if c.control.Private { // the question is answered, so its buttons go
		c.update(ctx, chat.Message{Text: c.view.Text("private."+string(m.Outcome.Reason), nil)})
	}
	return c.show(ctx, m, "")
}

// show answers with a match's board.
func (c *call) show(ctx context.Context, m match.Match, column view.Column) error {
	occasion := service.Occasion{Reply: c.reply, TextOnly: c.TextOnly, Column: column}
	if c.control.Match == m.ID && !c.control.Private {
		occasion.Pressed = c.Message
	}
	return c.service.Show(ctx, m.ID, occasion)
}

// A private message that fails is only logged: nothing depends on it, and there
// is no other way to reach the player in private.
func (c *call) whisper(ctx context.Context, message chat.Message) {
	c.logFailure(c.reply.Whisper(ctx, message))
}

func (c *call) update(ctx context.Context, message chat.Message) {
	c.logFailure(c.reply.Update(ctx, message))
}

func (c *call) logFailure(err error) {
	if err != nil {
		c.options.Logger.Warn("a private reply was not delivered", "channel", c.Channel, "error", err)
	}
}
