// Package players is the feature that is about people: their results, their preferences and their data.
package players

import (
	"cmp"
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Standings returns the part of the feature that keeps results and ratings, and shows them.
func Standings(levels command.Levels) command.Feature {
	return command.Feature{
		Commands: []command.Command{
			{Group: command.MainGroup, Name: "stats", Run: stats, Options: []command.Option{command.PlayerOption}},
			{Group: command.MainGroup, Name: "leaderboard", Run: leaderboard},
		},
		Ended:    func(tx storage.Tx, m match.Match) (match.Match, error) { return settle(levels, tx, m) },
		Reopened: func(tx storage.Tx, lost match.Match) error { return unsettle(levels, tx, lost) },
	}
}

const leaderboardLength = 15

func ranked(c *command.Call, tx storage.Tx, user string) (view.Ranked, error) {
	standing, err := tx.Standing(c.Place(), user)
	if err != nil || standing.Rated.IsZero() {
		return view.Ranked{Standing: standing}, err
	}
	return view.Ranked{Standing: standing, Rank: tx.Rank(standing)}, nil
}

func stats(ctx context.Context, c *command.Call) error {
	player, err := command.Read(c, func(tx storage.Tx) (view.Ranked, error) { return ranked(c, tx, cmp.Or(c.Options["player"], c.User)) })
	if player.User != c.User {
		hidePrivateGames(&player.Standing)
	}
	if err == nil && player.User == c.User {
		player.Pairs, err = command.Find(c, ownPairs)
	}
	if err == nil {
		c.Whisper(ctx, c.View.Stats(player, c.Ladder, c.Clock.Now()))
	}
	return err
}

// ownPairs returns the caller's standings from games by link, in the chat where they play those.
func ownPairs(c *command.Call, tx storage.Tx) ([]storage.Standing, error) {
	if !c.Can.Invite {
		return nil, nil
	}
	return tx.PairStandings(c.Platform, c.User)
}

// leaderboard shows the top of the server, and the caller if they are further down.
func leaderboard(ctx context.Context, c *command.Call) error {
	if pairs, err := command.Find(c, ownPairs); err == nil && len(pairs) > 0 { // a private chat has no other ratings
		c.Whisper(ctx, chat.Message{Text: c.View.Friends(pairs, c.Clock.Now())})
		return nil
	}
	players, err := command.Read(c, func(tx storage.Tx) (players []view.Ranked, err error) {
		leaders, err := tx.Leaders(c.Place(), leaderboardLength)
		if err != nil {
			return nil, err
		}
		for i, standing := range leaders {
			players = append(players, view.Ranked{Standing: standing, Rank: i + 1})
		}
		own, err := ranked(c, tx, c.User)
		if own.Rank > len(players) {
			players = append(players, own)
		}
		return players, err
	})
	switch {
	case err != nil:
		return err
	case len(players) == 0 && c.Can.Invite:
		return command.Refusal{Key: "refusal.no-friends", OffersInvite: true}
	case len(players) == 0:
		return command.Refuse("refusal.no-leaders", nil)
	}
	c.Post(ctx, c.Public.Leaderboard(players, c.Clock.Now()))
	return nil
}
