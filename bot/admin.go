package bot

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func (c *call) abort(ctx context.Context) error {
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := c.toAbort(tx)
		if err != nil {
			return m, err
		}
		return m.Apply(c.action(match.Abort), now)
	})
}

func (c *call) toAbort(tx storage.Tx) (match.Match, error) {
	_, byNumber := c.Options["game"]
	user, byPlayer := c.Options["player"]
	switch {
	case byNumber == byPlayer:
		return match.Match{}, refusal{key: "refusal.which-game"}
	case byNumber:
		return c.numbered(tx)
	}
	m, err := tx.Current(c.place(), user)
	if errors.Is(err, storage.ErrNotFound) {
		err = refusal{"refusal.no-game-of", text.Args{"Player": view.Mention(user)}}
	}
	return m, err
}

// completeServerGame offers this channel's games before the rest of the server's.
func (c *call) completeServerGame(typed string) ([]chat.Choice, error) {
	matches, err := read(c, func(tx storage.Tx) ([]match.Match, error) {
		here, hereErr := tx.LiveInChannel(c.place())
		all, err := tx.LiveInServer(c.place(), completionPool)
		return append(here, slices.DeleteFunc(all, func(m match.Match) bool { return m.Place == c.place() })...), errors.Join(hereErr, err)
	})
	return c.gameChoices(matches, typed), err
}
