package command

import (
	"errors"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// Reaches reports whether a match is in the caller's server or chat, and is not hidden from them.
func (c *Call) Reaches(m match.Match) bool {
	return m.PlaceOf(c.User).SharesServer(c.Place()) && !c.IsHidden(m)
}

// StartOwnBoard notes how the caller's board of a match by link is to look, in case a worker is the first to show it.
func (c *Call) StartOwnBoard(tx storage.Tx, m match.Match) error {
	return restyle(tx, m, c.User, storage.Display{PadSize: c.Can.PadSize, Language: c.View.Language()})
}

// startOwnBoards notes how the players' boards of a new match by link are to look. A rematch's boards look as the last game's did.
func (c *Call) startOwnBoards(tx storage.Tx, m match.Match) error {
	if m.RematchOf == 0 {
		return c.StartOwnBoard(tx, m)
	}
	earlier, err := tx.Match(m.RematchOf)
	if err != nil {
		return err
	}
	for _, user := range m.Users() {
		style, unread := tx.Display(storage.BoardKey(earlier, user))
		err = errors.Join(err, unread, restyle(tx, m, user, style))
	}
	return err
}

func restyle(tx storage.Tx, m match.Match, user string, style storage.Display) error {
	key := storage.BoardKey(m, user)
	display, err := tx.Display(key)
	if err != nil {
		return err
	}
	display.PadSize, display.Language, display.TextOnly = style.PadSize, style.Language, style.TextOnly
	return tx.PutDisplay(key, display)
}
