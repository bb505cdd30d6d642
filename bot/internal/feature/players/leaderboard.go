package players

import (
	"context"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

const leadersPerPage = 15

// leaderboard posts the top of the server.
func leaderboard(ctx context.Context, c *command.Call) error {
	if pairs, err := command.Find(c, ownPairs); err == nil && len(pairs) > 0 { // a private chat has no other ratings
		c.Whisper(ctx, chat.Message{Text: c.View.Friends(pairs, c.Clock.Now())})
		return nil
	}
	leaders, err := command.Find(c, readLeaders)
	if err == nil {
		c.Post(ctx, c.Public.Leaderboard(leaders, false, c.Clock.Now()))
	}
	return err
}

// turnLeaderboard gives each reader a copy of their own, so that nobody turns another's page.
func turnLeaderboard(ctx context.Context, c *command.Call) error {
	leaders, err := command.Find(c, readLeaders)
	if err == nil {
		c.TurnPage(ctx, c.View.Leaderboard(leaders, true, c.Clock.Now()))
	}
	return err
}

func readLeaders(c *command.Call, tx storage.Tx) (leaders view.Leaders, _ error) {
	rated, err := tx.CountRated(c.Place())
	switch {
	case err != nil:
		return leaders, err
	case rated == 0 && c.Can.Invite:
		return leaders, command.Refusal{Key: "refusal.no-friends", OffersInvite: true}
	case rated == 0:
		return leaders, command.Refuse("refusal.no-leaders", nil)
	}
	if leaders.Caller, err = ranked(c, tx, c.User); err != nil {
		return leaders, err
	}
	wanted := c.Pressed.Arg
	if c.Pressed.Intent == view.OwnPlace {
		wanted = strconv.Itoa(max(leaders.Caller.Rank-1, 0) / leadersPerPage)
	}
	if leaders.Page, err = view.PageAt(wanted, rated, leadersPerPage); err != nil {
		return leaders, err
	}
	standings, err := tx.LeadersAfter(c.Place(), leaders.Page.From, leadersPerPage)
	for i, standing := range standings {
		leaders.Players = append(leaders.Players, view.Ranked{Standing: standing, Rank: leaders.Page.From + i + 1})
	}
	return leaders, err
}
