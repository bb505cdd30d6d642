package bot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func (c *call) exhibition(ctx context.Context) error {
	if err := c.checkHourly(c.exhibitions); err != nil {
		return err
	}
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		p, err := c.terms(tx)
		if err != nil {
			return match.Match{}, err
		}
		if _, err := tx.Exhibition(c.place()); err == nil {
			return match.Match{}, refusal{key: "refusal.exhibition-running"}
		}
		standard := c.defaultExhibitor(p.Guest.Level)
		level := func(side string) match.Player { return match.Player{Level: cmp.Or(c.Options[side], standard)} }
		p.Host, p.Guest, p.Owner, p.Color, p.Opening = level("black"), level("white"), c.User, game.Black, match.Free
		return c.propose(tx, p, now)
	})
}

// exhibitors lists the levels that can play without a person to adapt to.
func (b *Bot) exhibitors() []string {
	return slices.DeleteFunc(b.levelNames(), func(name string) bool { return b.options.Levels[name].Adaptive })
}

// defaultExhibitor returns the server's default level if that is one of the exhibitors, or else the nearest default that is.
func (b *Bot) defaultExhibitor(serverDefault string) string {
	exhibitors := b.exhibitors()
	for _, name := range slices.Concat([]string{serverDefault, b.options.DefaultLevel, ai.DefaultLevel}, exhibitors) {
		if slices.Contains(exhibitors, name) {
			return name
		}
	}
	return serverDefault
}
