package admin

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// giveThread moves a game that has just begun into a thread of its own, if the server
// wants that. If anything fails, the game is simply played where it was started.
func giveThread(ctx context.Context, c *command.Call, m match.Match) match.Match {
	if !command.HasJustBegun(m) || m.Private || m.Place != c.Place() || c.Parent != "" || !c.Can.OpenThreads {
		return m
	}
	moved, err := moveToThread(ctx, c, m)
	if err != nil {
		c.Logger.Warn("a game got no thread", "match", m.ID, "channel", c.Channel, "error", err)
		return m
	}
	return moved
}

func moveToThread(ctx context.Context, c *command.Call, m match.Match) (match.Match, error) {
	settings, err := command.Read(c, func(tx storage.Tx) (storage.Settings, error) { return tx.Settings(c.Place()) })
	if err != nil || !settings.Threads {
		return m, err
	}
	thread, err := openThread(ctx, c, m)
	if err != nil {
		return m, err
	}
	m, err = c.Amend(m.ID, func(m match.Match, now time.Time) (match.Match, error) { return m.MovedTo(thread, now), nil })
	if err == nil && m.Place.Channel == thread {
		notePublicThread(c, m.ID)
	}
	return m, err
}

// notePublicThread marks a game's thread as public. A failure is only logged, since it just keeps a watchers' link off the list of live games.
func notePublicThread(c *command.Call, id match.ID) {
	err := c.Store.Update(func(tx storage.Tx) error {
		display, err := tx.Display(id)
		if err != nil {
			return err
		}
		display.PublicThread = true
		return tx.PutDisplay(id, display)
	})
	if err != nil {
		c.Logger.Warn("a game's thread was not noted", "match", id, "error", err)
	}
}

// openThread names the thread after the players, and does without their names if the platform objects to them.
func openThread(ctx context.Context, c *command.Call, m match.Match) (string, error) {
	messenger, err := c.Delivery.Messenger(c.Platform)
	if err != nil {
		return "", err
	}
	plain := c.Public.String("board.thread", text.Args{"Number": m.ID})
	if names := playerNames(c, m); len(names) > 0 {
		thread, err := messenger.OpenThread(ctx, c.Channel, strings.Join(names, " – ")+" · "+plain)
		if !errors.Is(err, chat.ErrRejected) && !errors.Is(err, chat.ErrForbidden) {
			return thread, err
		}
	}
	return messenger.OpenThread(ctx, c.Channel, plain)
}

// playerNames returns the names that the platform has given, black's first.
func playerNames(c *command.Call, m match.Match) (names []string) {
	// longestName leaves room for two, and the number, in a platform's hundred characters.
	const longestName = 32
	for _, p := range []match.Player{m.Black, m.White} {
		if p.IsAI() {
			names = append(names, c.Public.String("board.ai", text.Args{"Level": p.Level}))
		} else if name := c.Names[p.User]; name != "" {
			names = append(names, fmt.Sprintf("%.*s", longestName, name))
		}
	}
	return names
}
