// Package records is the feature that lists a player's games, and exports them.
package records

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/storage"
)

// New returns the feature.
func New() command.Feature {
	return command.Feature{
		Commands: []command.Command{
			{Group: command.MainGroup, Name: "games", Run: games},
			{Group: command.MainGroup, Name: "export", Run: export, Complete: lookup.CompleteOwnGame, Options: []command.Option{
				command.GameOption, command.Choice("format", "format", record.Moves, record.SGF, record.PSQ),
			}},
		},
		Controls: []command.Control{command.On(subject.None, games, view.GamesPage)},
	}
}

// lastPage is past any list, and keeps the count of games to skip from overflowing.
const lastPage = 1 << 20

func games(ctx context.Context, c *command.Call) error {
	page, err := strconv.Atoi(cmp.Or(c.Pressed.Arg, "0"))
	if err != nil || page < 0 || page > lastPage {
		return match.Stale
	}
	message, err := command.Read(c, func(tx storage.Tx) (chat.Message, error) {
		matches, err := lookup.OwnGames(c, tx, page*view.GamesPerPage, view.GamesPerPage+1)
		if err != nil {
			return chat.Message{}, err
		}
		games, err := lookup.WithBoards(tx, matches[:min(len(matches), view.GamesPerPage)])
		return c.View.Games(games, c.Player(), page, len(matches) > len(games)), err
	})
	if err == nil {
		c.TurnPage(ctx, message)
	}
	return err
}

func export(ctx context.Context, c *command.Call) error {
	m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) {
		if _, named := c.Options["game"]; named {
			return lookup.Visible(c, tx)
		}
		if m, err := lookup.LatestByLink(c, tx); !errors.Is(err, storage.ErrNotFound) {
			return m, err
		}
		m, err := tx.Current(c.Place(), c.User)
		if errors.Is(err, storage.ErrNotFound) || err == nil && !m.Started() {
			return tx.Previous(c.Place(), c.User)
		}
		return m, err
	})
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return command.ErrNoGame
	case err != nil:
		return err
	case m.Game.Len() == 0:
		return command.Refuse("refusal.empty-game", nil)
	}
	format := record.Format(cmp.Or(c.Options["format"], string(record.Moves)))
	var names map[string]string
	if format.For(m.Game) == record.SGF {
		names = playerNames(ctx, c, m)
	}
	return c.Draw(ctx, c.Reply.Whisper, func(options view.BoardOptions) (chat.Message, error) {
		return c.View.Export(m, names, format, options.TextOnly), nil
	})
}

// nameTime is how long an export waits for the platform to name its players.
const nameTime = 2 * time.Second

// playerNames prefers the names that came with the request, which are the newest.
func playerNames(ctx context.Context, c *command.Call, m match.Match) map[string]string {
	ctx, cancel := context.WithTimeout(ctx, nameTime)
	defer cancel()
	names := c.PlayerNames(ctx, m)
	maps.Copy(names, c.Names)
	return names
}
