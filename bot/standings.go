package bot

import (
	"cmp"
	"context"

	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

const leaderboardLength = 15

func (c *call) ranked(tx storage.Tx, user string) (view.Ranked, error) {
	standing, err := tx.Standing(c.place(), user)
	if err != nil || standing.Rated.IsZero() {
		return view.Ranked{Standing: standing}, err
	}
	return view.Ranked{Standing: standing, Rank: tx.Rank(standing)}, nil
}

func (c *call) stats(ctx context.Context) error {
	player, err := read(c, func(tx storage.Tx) (view.Ranked, error) { return c.ranked(tx, cmp.Or(c.Options["player"], c.User)) })
	if err == nil {
		c.whisper(ctx, c.view.Stats(player, c.options.Clock.Now()))
	}
	return err
}

// leaderboard shows the top of the server, and the caller if they are further down.
func (c *call) leaderboard(ctx context.Context) error {
	players, err := read(c, func(tx storage.Tx) (players []view.Ranked, err error) {
		leaders, err := tx.Leaders(c.place(), leaderboardLength)
		if err != nil {
			return nil, err
		}
		for i, standing := range leaders {
			players = append(players, view.Ranked{Standing: standing, Rank: i + 1})
		}
		own, err := c.ranked(tx, c.User)
		if own.Rank > len(players) {
			players = append(players, own)
		}
		return players, err
	})
	switch {
	case err != nil:
		return err
	case len(players) == 0:
		return refusal{key: "refusal.no-leaders"}
	}
	c.post(ctx, c.public.Leaderboard(players, c.options.Clock.Now()))
	return nil
}
