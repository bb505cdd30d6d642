package bot

import (
	"context"
	"time"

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
		thread, err = c.service.OpenThread(ctx, c.place(), c.public.String("board.thread", text.Args{"Number": m.ID}))
	}
	if err == nil {
		m, err = c.service.Amend(m.ID, func(m match.Match, now time.Time) (match.Match, error) { return m.MovedTo(thread, now), nil })
	}
	if err != nil {
		c.options.Logger.Warn("a game got no thread", "match", m.ID, "channel", c.Channel, "error", err)
	}
	return m, err == nil
}
