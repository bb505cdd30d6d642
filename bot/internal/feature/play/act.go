package play

import (
	"context"
	"strconv"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// change commits what comes of the match that the call is about, and shows it.
func change(ctx context.Context, c *command.Call, next func(storage.Tx, match.Match, time.Time) (match.Match, error)) error {
	return c.Change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := c.Match(tx)
		if err != nil {
			return m, err
		}
		return next(tx, m, now)
	})
}

// acts returns the handler that applies a verb to the match.
func acts(verb match.Verb) command.Handler {
	return func(ctx context.Context, c *command.Call) error {
		return change(ctx, c, func(_ storage.Tx, m match.Match, now time.Time) (match.Match, error) {
			action := c.Action(verb)
			action.Count, _ = strconv.Atoi(c.Pressed.Arg) // only a declaration has one, and it refuses 0
			return m.Apply(action, now)
		})
	}
}

func acceptChallenge(ctx context.Context, c *command.Call) error {
	return change(ctx, c, func(tx storage.Tx, m match.Match, now time.Time) (match.Match, error) {
		return accept(c, tx, m, c.Pressed.Position, now)
	})
}

// accept takes up a challenge, if the caller may begin a game here.
func accept(c *command.Call, tx storage.Tx, m match.Match, position uint32, now time.Time) (match.Match, error) {
	if _, err := newgame.AllowedSettings(c, tx); err != nil {
		return m, err
	}
	m, err := m.Apply(match.Action{Verb: match.Accept, By: c.Player(), Position: position}, now)
	if err != nil {
		return m, err
	}
	return m, newgame.CheckOwnRoom(c, tx)
}

// allowed returns the match that the call is about, if the caller may do something in it now.
func allowed(c *command.Call, verb match.Verb) (match.Match, error) {
	m, err := command.Read(c, c.Match)
	if err != nil {
		return m, err
	}
	return m, m.Allows(c.Action(verb))
}

// more opens the rarer actions. They do not depend on the position, so the opponent's move does not outdate the button.
func more(ctx context.Context, c *command.Call) error {
	c.Pressed.Position = 0
	m, err := allowed(c, match.Resign)
	if err != nil {
		return err
	}
	actions := c.View.MoreActions(m, c.Player())
	if c.Can.AnswersOnly {
		actions = c.View.MoreForAnswers(actions, m, c.Player())
	}
	c.Whisper(ctx, c.View.WithPlanButton(actions, m, c.Player(), c.WhispersLeak()))
	return nil
}

func askResign(ctx context.Context, c *command.Call) error {
	m, err := allowed(c, match.Resign)
	if err != nil {
		return err
	}
	send := c.Whisper
	if c.Pressed.Arg == view.InPlace {
		send = c.Update
	}
	send(ctx, c.View.ConfirmResign(m, c.Player()))
	return nil
}

// dismiss closes a private question that was answered with no.
func dismiss(ctx context.Context, c *command.Call) error {
	c.Update(ctx, c.View.Say("done."+string(c.Pressed.Intent), nil))
	return nil
}
