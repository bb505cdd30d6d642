package play

import (
	"cmp"
	"context"
	"errors"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func board(ctx context.Context, c *command.Call) error {
	user := cmp.Or(c.Options["player"], c.User)
	m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) { return boardOf(c, tx, user) })
	switch {
	case errors.Is(err, storage.ErrNotFound) && user != c.User:
		return command.Refuse("refusal.no-game-of", text.Args{"Player": view.Mention(user)})
	case errors.Is(err, storage.ErrNotFound):
		return command.ErrNoGame
	case err != nil:
		return err
	}
	return c.Show(ctx, m, view.Look{})
}

// boardOf returns the match that the caller is shown for a user, or storage.ErrNotFound.
func boardOf(c *command.Call, tx storage.Tx, user string) (match.Match, error) {
	m, err := tx.Current(c.Place(), user)
	if errors.Is(err, storage.ErrNotFound) {
		m, err = unseenEnding(tx, c.Place(), user)
	}
	switch {
	case errors.Is(err, storage.ErrNotFound) && user == c.User && c.PrivateChannel != "":
		return tx.Current(c.PrivateChat(), user)
	case err == nil && c.IsHidden(m):
		return match.Match{}, storage.ErrNotFound
	default:
		return m, err
	}
}

// unseenEnding finds a user's last game if its final board never got through, or was a whisper
// and may have vanished, so that nobody is left wondering where their game went.
func unseenEnding(tx storage.Tx, place match.Place, user string) (match.Match, error) {
	m, err := tx.Previous(place, user)
	if err != nil || m.Private {
		return m, err
	}
	display, err := tx.Display(storage.BoardKey(m, user))
	if err == nil && display.Revision == m.Revision {
		err = storage.ErrNotFound
	}
	return m, err
}
