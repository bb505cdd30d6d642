package play

import (
	"cmp"
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
)

// tap plays a point from a pad or a menu, or previews it for a player who wants to confirm.
func tap(ctx context.Context, c *command.Call) error {
	point := cmp.Or(c.Pressed.Arg, c.Choice)
	if c.Profile.Confirm == view.On {
		return preview(ctx, c, point, c.Reply.Whisper)
	}
	return play(ctx, c, point)
}

func movePreview(ctx context.Context, c *command.Call) error {
	return preview(ctx, c, c.Pressed.Arg, c.Reply.Update)
}

func preview(ctx context.Context, c *command.Call, tapped string, send command.Send) error {
	m, point, err := tryPoint(c, tapped)
	if err != nil {
		return err
	}
	return c.Draw(ctx, send, func(options view.BoardOptions) (chat.Message, error) { return c.View.Preview(m, point, options) })
}

// tryPoint returns the control's match and the point that was tapped, or the refusal that playing it would get.
func tryPoint(c *command.Call, tapped string) (match.Match, game.Point, error) {
	m, err := command.Read(c, c.Match)
	if err != nil {
		return m, game.Point{}, err
	}
	if _, err := afterMove(c, m, tapped, c.Clock.Now()); err != nil {
		return m, game.Point{}, err
	}
	point, err := game.ParsePoint(tapped, m.Game.Size())
	return m, point, command.RefuseMove(err, m.Game, tapped, point)
}

// look turns the pad, or adds a menu of a column's rows. Only the player to move
// may, so that nobody changes the controls just as they tap.
func look(ctx context.Context, c *command.Call) error {
	m, err := allowed(c, match.Move)
	if err != nil {
		return err
	}
	return c.Show(ctx, m, view.LookOf(c.Pressed, c.Choice))
}
