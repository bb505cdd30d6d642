package bot

import (
	"context"
	"errors"
	"slices"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// reportUndelivered tells the caller of news that the bot was not allowed to post. It is kept until they have been told.
func reportUndelivered(ctx context.Context, c *command.Call) error {
	if c.FromPage { // the news links to channels
		return nil
	}
	var due []match.ID
	news, err := command.Read(c, func(tx storage.Tx) ([]view.Listed, error) {
		standing, err := tx.Standing(c.Place(), c.User)
		if err != nil {
			return nil, err
		}
		due = standing.Undelivered[:min(len(standing.Undelivered), view.GamesPerPage)]
		var matches []match.Match
		for _, id := range due {
			m, err := tx.Match(id)
			switch {
			case err == nil:
				matches = append(matches, m)
			case !errors.Is(err, storage.ErrNotFound):
				return nil, err
			}
		}
		return lookup.WithBoards(tx, matches)
	})
	if err != nil || len(due) == 0 {
		return err
	}
	if len(news) > 0 {
		failure := c.Reply.Whisper(ctx, c.View.Undelivered(news, c.Player()))
		if failure != nil {
			c.LogFailure(failure)
			return nil
		}
	}
	return c.Store.Update(func(tx storage.Tx) error {
		standing, err := tx.Standing(c.Place(), c.User)
		if err != nil || len(standing.Undelivered) == 0 {
			return err
		}
		standing.Undelivered = slices.DeleteFunc(standing.Undelivered, func(id match.ID) bool {
			return slices.Contains(due, id) && !hasChanged(tx, news, id)
		})
		return tx.PutStanding(standing)
	})
}

// hasChanged reports whether a match has had more news since it was listed.
func hasChanged(tx storage.Tx, told []view.Listed, id match.ID) bool {
	m, err := tx.Match(id)
	return err == nil && slices.ContainsFunc(told, func(l view.Listed) bool { return l.Match.ID == id && l.Match.Revision < m.Revision })
}
