package command

import (
	"errors"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// TakeMessage gives a new match its place's one message, which is the Board of a display.
func (*Call) TakeMessage(tx storage.Tx, m match.Match, like storage.Display) error {
	display := storage.Display{
		OneMessage: true, Board: like.Board, Parent: m.Place.Channel, PadSize: like.PadSize, AttachByURL: like.AttachByURL, Language: like.Language,
	}
	return errors.Join(tx.Hold(m), tx.PutDisplay(m.ID, display))
}
