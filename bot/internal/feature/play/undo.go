package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// undo takes back a move of a game that is going on, or the move that lost one to the AI.
func undo(ctx context.Context, c *command.Call) error {
	return c.Change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := c.Match(tx)
		if errors.Is(err, command.ErrNoGame) {
			m, err = lastLoss(c, tx)
		}
		switch {
		case err != nil:
			return m, err
		case m.MayUndoLoss():
			return undoLoss(c, tx, m, now)
		default:
			return m.Apply(c.Action(match.Undo), now)
		}
	})
}

// lastLoss returns the game that a caller with none going here has just lost to the AI.
// One who has since played on elsewhere in the server more likely means that game, and gets ErrNoGame.
func lastLoss(c *command.Call, tx storage.Tx) (match.Match, error) {
	last, err := tx.Previous(c.Place(), c.User)
	if errors.Is(err, storage.ErrNotFound) {
		return last, command.ErrNoGame
	} else if err != nil {
		return last, err
	}
	elsewhere, err := tx.Playing(c.Place(), c.User)
	isNewer := func(m match.Match) bool { return m.Started() && m.Updated.After(last.Updated) }
	switch {
	case err != nil:
		return last, err
	case !last.HasAI() || slices.ContainsFunc(elsewhere, isNewer):
		return last, command.ErrNoGame
	case !last.MayUndoLoss():
		return last, command.Refuse("undo.over", nil)
	default:
		return last, nil
	}
}

// undoLoss plays on in a lost game, where a new one could begin.
func undoLoss(c *command.Call, tx storage.Tx, lost match.Match, now time.Time) (match.Match, error) {
	m, err := c.UndoLoss(tx, lost, now)
	if err != nil {
		return m, err
	}
	switch other, err := tx.Current(m.Place, c.User); {
	case errors.Is(err, storage.ErrNotFound):
	case err != nil:
		return m, err
	case other.Started():
		return m, command.Refuse("undo.another-game", nil)
	default: // it is their challenge, which the answer offers to withdraw
		return m, storage.ErrSeatTaken
	}
	if _, err := newgame.AllowedSettings(c, tx); err != nil {
		return m, err
	}
	return m, newgame.CheckRoom(c, tx)
}
