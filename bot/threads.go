package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// giveThread moves a game that has just begun into a thread of its own, if the server
// wants that. If anything fails, the game is simply played where it was started.
func (c *call) giveThread(ctx context.Context, m match.Match) (_ match.Match, moved bool) {
	if !hasJustBegun(m) || c.Parent != "" || !c.Threads {
		return m, false
	}
	settings, err := read(c, func(tx storage.Tx) (storage.Settings, error) { return tx.Settings(c.place()) })
	if err == nil && !settings.Threads {
		return m, false
	}
	var thread string
	if err == nil {
		thread, err = c.openThread(ctx, m)
	}
	if err == nil {
		m, err = c.service.Amend(m.ID, func(m match.Match, now time.Time) (match.Match, error) { return m.MovedTo(thread, now), nil })
	}
	if err != nil {
		c.options.Logger.Warn("a game got no thread", "match", m.ID, "channel", c.Channel, "error", err)
	}
	return m, err == nil
}

// openThread names the thread after the players, and does without their names if the platform objects to them.
func (c *call) openThread(ctx context.Context, m match.Match) (string, error) {
	plain := c.public.String("board.thread", text.Args{"Number": m.ID})
	if names := c.playerNames(m); len(names) > 0 {
		thread, err := c.service.OpenThread(ctx, c.place(), strings.Join(names, " – ")+" · "+plain)
		if !errors.Is(err, chat.ErrRejected) && !errors.Is(err, chat.ErrForbidden) {
			return thread, err
		}
	}
	return c.service.OpenThread(ctx, c.place(), plain)
}

// playerNames returns those that the platform has given, black's first.
func (c *call) playerNames(m match.Match) (names []string) {
	// longestName leaves room for two, and the number, in a platform's hundred characters.
	const longestName = 32
	for _, p := range []match.Player{m.Black, m.White} {
		if p.IsAI() {
			names = append(names, c.public.String("board.ai", text.Args{"Level": p.Level}))
		} else if name := c.Names[p.User]; name != "" {
			names = append(names, fmt.Sprintf("%.*s", longestName, name))
		}
	}
	return names
}
