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
	m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) {
		m, err := tx.Current(c.Place(), user)
		if errors.Is(err, storage.ErrNotFound) {
			return unseenEnding(tx, c.Place(), user)
		}
		return m, err
	})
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
