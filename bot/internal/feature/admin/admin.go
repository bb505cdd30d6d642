// Package admin is the feature with which a server is managed: its settings, its threads, and ending a game.
package admin

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// New returns the feature.
func New(levels command.Levels) command.Feature {
	return command.Feature{
		Commands: []command.Command{
			{Group: command.AdminGroup, Name: "settings", Needs: command.Admin, Run: settings, Options: []command.Option{
				newgame.DifficultyOption(levels), newgame.RuleOption, newgame.SizeOption, newgame.OpeningOption, newgame.ClockOption,
				command.Switch("threads"), command.Language("server-language"),
				{Name: "allow-channel", Kind: chat.ChannelOption}, {Name: "disallow-channel", Kind: chat.ChannelOption},
				command.Choice("reset", "reset", "defaults", "channels"),
			}},
			{Group: command.AdminGroup, Name: "abort", Needs: command.Admin, Run: abort, Complete: completeServerGame, Options: []command.Option{
				command.GameOption, command.PlayerOption,
			}},
		},
		Committed: giveThread,
	}
}

func abort(ctx context.Context, c *command.Call) error {
	return c.Change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := toAbort(c, tx)
		if err != nil {
			return m, err
		}
		return m.Apply(c.Action(match.Abort), now)
	})
}

func toAbort(c *command.Call, tx storage.Tx) (match.Match, error) {
	_, byNumber := c.Options["game"]
	user, byPlayer := c.Options["player"]
	switch {
	case byNumber == byPlayer:
		return match.Match{}, command.Refuse("refusal.which-game", nil)
	case byNumber:
		return lookup.Numbered(c, tx)
	}
	m, err := tx.Current(c.Place(), user)
	if errors.Is(err, storage.ErrNotFound) {
		err = command.Refuse("refusal.no-game-of", text.Args{"Player": view.Mention(user)})
	}
	return m, err
}

// completeServerGame offers this channel's games before the rest of the server's.
func completeServerGame(c *command.Call, typed string) ([]chat.Choice, error) {
	matches, err := command.Read(c, func(tx storage.Tx) ([]match.Match, error) {
		here, hereErr := tx.LiveInChannel(c.Place())
		all, err := tx.LiveInServer(c.Place(), lookup.CompletionPool)
		return append(here, slices.DeleteFunc(all, func(m match.Match) bool { return m.Place == c.Place() })...), errors.Join(hereErr, err)
	})
	return lookup.GameChoices(c, matches, typed), err
}
