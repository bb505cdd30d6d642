// Package players is the feature that is about people: their results, their preferences and their data.
package players

import (
	"cmp"
	"context"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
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
		Controls: []command.Control{command.On(subject.None, turnLeaderboard, view.LeadersPage, view.OwnPlace)},
		Ended:    func(tx storage.Tx, m match.Match) (match.Match, error) { return settle(levels, tx, m) },
		Reopened: func(tx storage.Tx, lost match.Match) error { return unsettle(levels, tx, lost) },
	}
}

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
	if err != nil {
		return err
	}
	course, err := readCourse(ctx, c, player.Standing)
	if err != nil {
		return err
	}
	player.Score = course.score
	added, err := c.Table.Stats(c, player.User)
	if err != nil {
		return err
	}
	message := c.View.Stats(player, c.Ladder, c.Clock.Now())
	message.Text = text.Join("\n", message.Text, added)
	return whisperWithGraph(ctx, c, message, course.ratings)
}

// ownPairs returns the caller's standings from games by link, in the chat where they play those.
func ownPairs(c *command.Call, tx storage.Tx) ([]storage.Standing, error) {
	if !c.Can.Invite {
		return nil, nil
	}
	return tx.PairStandings(c.Platform, c.User)
}
