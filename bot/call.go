package bot

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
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
	// view speaks to the caller, and public to the channel.
	view, public view.View
	preferred    storage.Preferences
}

func (c *call) place() match.Place {
	return match.Place{Platform: c.Platform, Server: c.Server, Channel: c.Channel}
}

func (c *call) player() match.Player { return match.Player{User: c.User} }

func (c *call) event() service.Event { return service.Event{Platform: c.Platform, ID: c.ID} }

func (c *call) action(verb match.Verb) match.Action {
	return match.Action{Verb: verb, By: c.player(), Admin: c.Admin, Position: c.control.Position}
}

// subject returns the match that the request is about: the one that its control
// names, or else the caller's in this channel.
func (c *call) subject(tx storage.Tx) (match.Match, error) {
	if c.control.Match == 0 {
		m, err := tx.Current(c.place(), c.User)
		if errors.Is(err, storage.ErrNotFound) {
			err = errNoGame
		}
		return m, err
	}
	m, err := tx.Match(c.control.Match)
	if errors.Is(err, storage.ErrNotFound) || err == nil && !m.Place.SharesServer(c.place()) {
		err = match.Stale
	}
	return m, err
}

// read returns what find makes of a snapshot of the store.
func read[T any](c *call, find func(storage.Tx) (T, error)) (found T, err error) {
	err = c.options.Store.View(func(tx storage.Tx) (err error) {
		found, err = find(tx)
		return err
	})
	return found, err
}

// act applies a verb to the subject, and shows the result.
func (c *call) act(ctx context.Context, verb match.Verb) error {
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := c.subject(tx)
		switch {
		case err != nil:
			return m, err
		case verb == match.Accept:
			return c.accept(tx, m, c.control.Position, now)
		}
		return m.Apply(c.action(verb), now)
	})
}

// accept takes up a challenge, if the caller may begin a game here.
func (c *call) accept(tx storage.Tx, m match.Match, position uint32, now time.Time) (match.Match, error) {
	if _, err := c.allowedSettings(tx); err != nil {
		return m, err
	}
	m, err := m.Apply(match.Action{Verb: match.Accept, By: c.player(), Position: position}, now)
	if err != nil {
		return m, err
	}
	return m, c.checkOwnRoom(tx)
}

// change commits first and speaks second, so that nothing is shown that is not on disk.
func (c *call) change(ctx context.Context, change service.Change) error {
	m, err := c.service.Commit(c.event(), func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := change(tx, now)
		if err == nil && hasJustBegun(m) {
			err = setPuzzlesAside(tx, m)
		}
		return m, err
	})
	if err != nil {
		return err
	}
	c.count(m)
	if c.control.Private && c.control.Intent != view.Retry { // the question is answered, so its buttons go
		c.update(ctx, c.view.Say("done."+string(m.Latest.Verb), nil))
	}
	if inThread, moved := c.giveThread(ctx, m); moved {
		return c.showElsewhere(ctx, inThread)
	}
	return c.show(ctx, m, "")
}

func hasJustBegun(m match.Match) bool {
	return m.Phase == match.Playing && !m.IsExhibition() && (m.Revision == 1 || m.Latest.Verb == match.Accept)
}

// show answers with a match's board.
func (c *call) show(ctx context.Context, m match.Match, column view.Column) error {
	if m.Place.Channel != c.Channel {
		return c.showElsewhere(ctx, m)
	}
	occasion := c.occasion()
	occasion.Reply, occasion.TextOnly, occasion.Column = c.reply, c.TextOnly, column
	if c.control.Match == m.ID && !c.control.Private {
		occasion.Pressed = c.Message
	}
	return c.service.Show(ctx, m.ID, occasion)
}

// showElsewhere answers with the way to a board that belongs in another channel.
func (c *call) showElsewhere(ctx context.Context, m match.Match) error {
	if m.Phase == match.Over {
		c.whisper(ctx, c.view.Pointer(m))
	} else {
		c.post(ctx, c.public.Pointer(m))
	}
	return c.service.Show(ctx, m.ID, c.occasion())
}

// A message other than a board is only logged if it fails: nothing depends on it,
// and the player can ask again.

func (c *call) whisper(ctx context.Context, message chat.Message) {
	c.logFailure(c.reply.Whisper(ctx, message))
}

func (c *call) update(ctx context.Context, message chat.Message) {
	c.logFailure(c.reply.Update(ctx, message))
}

func (c *call) post(ctx context.Context, message chat.Message) { c.logFailure(c.publish(ctx, message)) }

// turnPage answers a command with a whisper, and a button on that whisper in its place.
func (c *call) turnPage(ctx context.Context, message chat.Message) {
	c.logFailure(c.turn(ctx, message))
}

func (c *call) turn(ctx context.Context, message chat.Message) error {
	if c.control.Private {
		return c.reply.Update(ctx, message)
	}
	return c.reply.Whisper(ctx, message)
}

func (c *call) publish(ctx context.Context, message chat.Message) error {
	_, err := c.reply.Post(ctx, message)
	return err
}

// boardOptions returns the way in which the caller likes to see a board.
func (c *call) boardOptions() view.BoardOptions {
	return view.BoardOptions{TextOnly: c.TextOnly, Preferences: c.preferred}
}

// draw sends a message that has a picture, or if that is refused, a text board.
func (c *call) draw(ctx context.Context, send func(context.Context, chat.Message) error, compose func(view.BoardOptions) (chat.Message, error)) error {
	options := c.boardOptions()
	options.Painter = c.work.Painter(ctx, c.Owner(), fair.Asked)
	for ; ; options.TextOnly = true {
		message, err := compose(options)
		if err != nil {
			return err
		}
		if err := send(ctx, message); options.TextOnly || !errors.Is(err, chat.ErrNoFiles) {
			c.logFailure(err)
			return nil
		}
	}
}

func (c *call) logFailure(err error) {
	if err != nil {
		c.options.Logger.Warn("a reply was not delivered", "channel", c.Channel, "error", err)
	}
}
