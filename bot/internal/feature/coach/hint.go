package coach

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// hinter gives a member one hint at a time, so that taking back one that failed cannot undo another.
type hinter struct{ underWay *fair.Gate }

// hint whispers a good move. It marks the game as assisted once the hint is ready, and before it is shown.
func (h hinter) hint(ctx context.Context, c *command.Call) error {
	if !h.underWay.Enter(c.Owner()) {
		return work.ErrBusy
	}
	defer h.underWay.Leave(c.Owner())
	before, err := command.Read(c, func(tx storage.Tx) (match.Match, error) {
		m, err := c.Match(tx)
		if err != nil {
			return m, err
		}
		if _, err := m.Hinted(c.Action(match.Move)); err != nil {
			return m, err
		}
		return m, newgame.CheckFairPlay(c, tx, m.Game)
	})
	if err != nil {
		return err
	}
	hint, err := c.Work.Hint(ctx, c.Owner(), before.Game)
	if err != nil {
		return err
	}
	var hinted match.Match
	action := match.Action{By: c.Player(), Position: before.Position}
	err = c.Commit(func(tx storage.Tx, _ time.Time) (err error) {
		if before, err = tx.Match(before.ID); err != nil {
			return err
		}
		if hinted, err = before.Hinted(action); err != nil {
			return err
		}
		return tx.PutMatch(hinted)
	})
	if err != nil {
		return err
	}
	var failure error
	whisper := func(ctx context.Context, message chat.Message) error {
		failure = c.Reply.Whisper(ctx, message)
		return failure
	}
	err = c.Draw(ctx, whisper, func(options view.BoardOptions) (chat.Message, error) { return c.View.Hint(hinted, hint, options) })
	if (err != nil || failure != nil) && !before.Assisted {
		return errors.Join(err, takeBackHint(c, before))
	}
	return err
}

// takeBackHint returns a game to the records after a hint that the player did not get, unless they have played on.
func takeBackHint(c *command.Call, before match.Match) error {
	return c.Store.Update(func(tx storage.Tx) error {
		m, err := tx.Match(before.ID)
		if err != nil || m.Revision != before.Revision {
			return err
		}
		m.Assisted = false
		return tx.PutMatch(m)
	})
}
