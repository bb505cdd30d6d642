package play

import (
	"context"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// move plays a typed point: in what its message replies to, or else in what has the focus, or else in the caller's game.
func move(ctx context.Context, c *command.Call) error {
	target, isReply := view.DecodeControl(c.Quoted)
	if !isReply {
		focus, ok := c.Table.Focus(c)
		if !ok {
			return play(ctx, c, c.Options["point"])
		}
		target = focus.Control
	}
	if target.Subject.Kind == subject.Match { // a reply to an older board is for the game as it stands
		target.Position = 0
	}
	target.Private = false // no message was pressed, so none is replaced
	return c.Table.Press(ctx, c, target.To(view.PlayPoint, c.Options["point"]))
}

func playPoint(ctx context.Context, c *command.Call) error { return play(ctx, c, c.Pressed.Arg) }

func pass(ctx context.Context, c *command.Call) error { return play(ctx, c, game.Pass.String()) }

// play reads the point inside the transaction, because what it means depends on the board.
func play(ctx context.Context, c *command.Call, typed string) error {
	return change(ctx, c, func(tx storage.Tx, m match.Match, now time.Time) (match.Match, error) {
		if m.ByLink() {
			if err := lookup.LeaveFinishedPuzzle(c, tx); err != nil {
				return m, err
			}
		}
		return afterTyped(c, m, typed, now)
	})
}

func afterMove(c *command.Call, m match.Match, typed string, now time.Time) (_ match.Match, err error) {
	action := c.Action(match.Move)
	if err := m.Allows(action); err != nil {
		return m, err
	}
	if typed == game.Pass.String() {
		action.Point = game.Pass
	} else if action.Point, err = game.ParsePoint(typed, m.Game.Size()); err != nil {
		return m, command.RefuseMove(err, m.Game, typed, action.Point)
	}
	m, err = m.Apply(action, now)
	return m, command.RefuseMove(refusePoint(err, m, action.Point), m.Game, typed, action.Point)
}

func completePoint(c *command.Call, typed string) ([]chat.Choice, error) {
	if focus, ok := c.Table.Focus(c); ok {
		return view.Completions(focus.Game, typed), nil
	}
	m, err := command.Read(c, c.Match)
	if err != nil || m.Phase != match.Playing {
		return nil, err
	}
	return c.View.MoveCompletions(m, typed), nil
}
