package bot

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func (c *call) move(ctx context.Context) error {
	quoted, isReply := view.DecodeControl(c.Quoted)
	if quoted.IsPuzzle() {
		t, err := read(c, c.ownTraining)
		if err != nil {
			return err
		} else if t.Position != quoted.Position {
			return errOldPuzzle
		}
		return c.tryMove(ctx, t, c.Options["point"], false)
	}
	if t, ok := c.puzzleHere(); ok && !isReply {
		return c.tryMove(ctx, t, c.Options["point"], false)
	}
	c.control.Match = quoted.Match
	return c.play(ctx, c.Options["point"])
}

// play reads the point inside the transaction, because what it means depends on the board.
func (c *call) play(ctx context.Context, typed string) error {
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := c.subject(tx)
		if err != nil {
			return m, err
		}
		return c.afterMove(m, typed, now)
	})
}

func (c *call) afterMove(m match.Match, typed string, now time.Time) (_ match.Match, err error) {
	action := c.action(match.Move)
	if err := m.Allows(action); err != nil {
		return m, err
	}
	if action.Point, err = game.ParsePoint(typed, m.Game.Size()); err == nil {
		m, err = m.Apply(action, now)
	}
	return m, refuseMove(err, m.Game, typed, action.Point)
}

// tap plays a point from a menu, or previews it for a player who wants to confirm.
func (c *call) tap(ctx context.Context, picked string) error {
	if c.boardOptions().Preferences.Confirm != view.On {
		return c.play(ctx, picked)
	}
	m, err := read(c, c.subject)
	if err != nil {
		return err
	}
	tried, err := c.afterMove(m, picked, c.options.Clock.Now())
	if err != nil {
		return err
	}
	point, _ := tried.Game.Last()
	return c.draw(ctx, c.reply.Whisper, func(options view.BoardOptions) (chat.Message, error) { return c.view.Preview(m, point, options) })
}

func (c *call) completePoint(typed string) ([]chat.Choice, error) {
	if t, ok := c.puzzleHere(); ok {
		return view.Completions(t.Attempt.Game, typed), nil
	}
	m, err := read(c, c.subject)
	if err != nil || m.Phase != match.Playing {
		return nil, err
	}
	return view.Completions(m.Game, typed), nil
}

func (c *call) askResign(ctx context.Context) error {
	m, err := read(c, c.subject)
	if err != nil {
		return err
	}
	if err := m.Allows(c.action(match.Resign)); err != nil {
		return err
	}
	c.whisper(ctx, c.view.ConfirmResign(m, c.player()))
	return nil
}

func (c *call) board(ctx context.Context) error {
	user := cmp.Or(c.Options["player"], c.User)
	m, err := read(c, func(tx storage.Tx) (match.Match, error) {
		m, err := tx.Current(c.place(), user)
		if errors.Is(err, storage.ErrNotFound) {
			return unseenEnding(tx, c.place(), user)
		}
		return m, err
	})
	switch {
	case errors.Is(err, storage.ErrNotFound) && user != c.User:
		return refusal{"refusal.no-game-of", text.Args{"Player": view.Mention(user)}}
	case errors.Is(err, storage.ErrNotFound):
		return errNoGame
	case err != nil:
		return err
	}
	return c.show(ctx, m, "")
}

// unseenEnding finds a user's last game if its final board never got through,
// so that nobody is left wondering where their game went.
func unseenEnding(tx storage.Tx, place match.Place, user string) (match.Match, error) {
	m, err := tx.Previous(place, user)
	if err != nil {
		return m, err
	}
	display, err := tx.Display(m.ID)
	if err == nil && display.Revision == m.Revision {
		err = storage.ErrNotFound
	}
	return m, err
}

func (c *call) help(ctx context.Context) error {
	c.turnPage(ctx, c.view.Help(c.control.Arg, c.Commands(c.Platform, c.view.Language())))
	return nil
}
