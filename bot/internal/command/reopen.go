package command

import (
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// UndoLoss returns a lost match in play again, and has the features take back what they made of its end.
func (c *Call) UndoLoss(tx storage.Tx, lost match.Match, now time.Time) (match.Match, error) {
	m, err := lost.UndoLoss(c.Action(match.Undo), now)
	if err == nil {
		err = forgetRematch(tx, m.ID)
	}
	for _, feature := range c.Table.features {
		if err == nil && feature.Reopened != nil {
			err = feature.Reopened(tx, lost)
		}
		if err == nil && feature.Began != nil {
			err = feature.Began(tx, m)
		}
	}
	return m, err
}

// forgetRematch keeps a board page from going on to a game that followed the end which is taken back.
func forgetRematch(tx storage.Tx, id match.ID) error {
	display, err := tx.Display(id)
	if err != nil {
		return err
	}
	display.Rematch = 0
	return tx.PutDisplay(id, display)
}
