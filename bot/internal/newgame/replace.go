package newgame

import (
	"context"
	"errors"
	"slices"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Leftovers are the boards of games that have been deleted. The zero value is none.
type Leftovers struct{ public, private []storage.Post }

// DropUntouched deletes the caller's games against the AI in some places, if they have not moved in them.
func DropUntouched(c *command.Call, tx storage.Tx, places ...match.Place) (left Leftovers, err error) {
	for _, place := range places {
		m, err := tx.Current(place, c.User)
		if errors.Is(err, storage.ErrNotFound) || err == nil && !view.MaySetUp(m) {
			continue
		}
		display, unread := tx.Display(m.ID)
		if err := errors.Join(err, unread); err != nil {
			return left, err
		}
		boards := left.of(m.Private)
		if *boards = append(*boards, display.Retired...); display.Board.Message != "" {
			*boards = append(*boards, display.Board)
		}
		if err := tx.DeleteMatch(m); err != nil {
			return left, err
		}
	}
	return left, nil
}

func (l *Leftovers) of(private bool) *[]storage.Post {
	if private {
		return &l.private
	}
	return &l.public
}

// HandTo has a new match take the boards down once its own is up. It can only
// reach those that are as private as it is, so the others stay for Delete.
func (l *Leftovers) HandTo(tx storage.Tx, m match.Match) error {
	boards := l.of(m.Private)
	if len(*boards) == 0 {
		return nil
	}
	display := storage.Display{Retired: *boards}
	*boards = nil
	return tx.PutDisplay(m.ID, display)
}

// Delete tries once to take the boards down. One that stays does no harm, since its controls are refused.
func (l *Leftovers) Delete(ctx context.Context, c *command.Call) {
	for _, board := range slices.Concat(l.public, l.private) {
		messenger, err := c.Delivery.Messenger(c.Platform)
		if err == nil {
			if slices.Contains(l.private, board) {
				messenger = delivery.Whispers(messenger)
			} else if c.Can.AnswersOnly {
				messenger = delivery.Answers(messenger, "")
			}
			err = messenger.Delete(ctx, board.Channel, board.Message)
		}
		if err != nil {
			c.Logger.Warn("the board of a replaced game was not deleted", "channel", board.Channel, "error", err)
		}
	}
}
