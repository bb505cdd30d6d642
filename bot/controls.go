package bot

import (
	"context"

	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// press handles a button or a menu.
func (c *call) press(ctx context.Context) error {
	control, ok := view.DecodeControl(c.Control)
	if !ok {
		return match.Stale
	}
	c.control = control
	if control.IsPuzzle() {
		return c.pressInPuzzle(ctx)
	}
	switch control.Intent {
	case view.Intent(match.Move), view.MoveInColumn:
		return c.tap(ctx, c.Choice)
	case view.PlayPoint:
		return c.play(ctx, control.Arg)
	case view.PickColumn:
		return c.pickColumn(ctx)
	case view.AskResign:
		return c.askResign(ctx)
	case view.KeepPlaying, view.Cancel:
		c.update(ctx, c.view.Say("done."+string(control.Intent), nil))
		return nil
	case view.GamesPage:
		return c.games(ctx)
	case view.HelpPage:
		return c.help(ctx)
	case view.Forget:
		return c.forget(ctx)
	case view.Rematch:
		return c.rematch(ctx)
	case view.Hint:
		return c.hint(ctx)
	case view.Review:
		return c.review(ctx)
	case view.Replay:
		return c.replay(ctx)
	case view.ReviewStep, view.ReviewMistake:
		return c.stepReview(ctx)
	case view.Retry:
		return c.retry(ctx)
	default:
		return c.act(ctx, match.Verb(control.Intent))
	}
}

// pickColumn adds a menu of the column's rows to the board. The column lives
// only in that message, so there is nothing to commit.
func (c *call) pickColumn(ctx context.Context) error {
	m, err := read(c, c.subject)
	if err != nil {
		return err
	}
	if err := m.Allows(c.action(match.Move)); err != nil {
		return err
	}
	return c.show(ctx, m, view.Column(c.Choice))
}

// sweep takes away the board whose control was just refused, if it is a leftover.
func (c *call) sweep() {
	m, err := read(c, c.subject)
	if err != nil || c.control.Match == 0 || c.control.Private || c.Message == "" {
		return
	}
	if err := c.service.Sweep(m, storage.Post{Channel: c.Channel, Message: c.Message}); err != nil {
		c.options.Logger.Error("a leftover board was not retired", "match", m.ID, "error", err)
	}
}
