package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func (c *call) games(ctx context.Context) error {
	page, _ := strconv.Atoi(c.control.Arg)
	message, err := read(c, func(tx storage.Tx) (chat.Message, error) {
		matches, err := c.ownGames(tx, page*view.GamesPerPage, view.GamesPerPage+1)
		listed := make([]view.Listed, min(len(matches), view.GamesPerPage))
		for i := 0; i < len(listed) && err == nil; i++ {
			listed[i].Match = matches[i]
			listed[i].Display, err = tx.Display(matches[i].ID)
		}
		return c.view.Games(listed, c.player(), page, len(matches) > len(listed)), err
	})
	if err == nil {
		c.turnPage(ctx, message)
	}
	return err
}

// ownGames returns part of the list of the caller's games in this server: those
// that wait for them, the most urgent first, then other live ones, then finished ones.
func (c *call) ownGames(tx storage.Tx, skip, limit int) ([]match.Match, error) {
	live, err := tx.Playing(c.place(), c.User)
	if err != nil {
		return nil, err
	}
	idle := func(m match.Match) int {
		if view.Awaits(m, c.player()) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(live, func(a, b match.Match) int { return cmp.Or(idle(a)-idle(b), a.Deadline.Compare(b.Deadline)) })
	shown := live[min(skip, len(live)):min(skip+limit, len(live))]
	finished, err := tx.History(c.place(), c.User, max(skip-len(live), 0), limit-len(shown))
	return append(shown, finished...), err
}

// completionPool is how many games are searched for what has been typed.
const completionPool = 200

func (c *call) completeOwnGame(typed string) ([]chat.Choice, error) {
	matches, err := read(c, func(tx storage.Tx) ([]match.Match, error) { return c.ownGames(tx, 0, completionPool) })
	return c.gameChoices(slices.DeleteFunc(matches, func(m match.Match) bool { return !m.Started() }), typed), err
}

func (c *call) gameChoices(matches []match.Match, typed string) (choices []chat.Choice) {
	typed = strings.ToLower(strings.TrimSpace(typed))
	for _, m := range matches {
		// Enter picks the first suggestion, so the game with exactly that number leads.
		if choice := c.view.GameChoice(m); choice.Value == typed {
			choices = slices.Insert(choices, 0, choice)
		} else if strings.Contains(strings.ToLower(choice.Label), typed) {
			choices = append(choices, choice)
		}
	}
	return choices
}

// numbered returns the match in this server that the option game names.
func (c *call) numbered(tx storage.Tx) (match.Match, error) {
	typed := c.Options["game"]
	id, _ := strconv.ParseUint(strings.Trim(strings.TrimPrefix(strings.ToLower(typed), "game"), " #"), 10, 64)
	m, err := tx.Match(match.ID(id))
	if errors.Is(err, storage.ErrNotFound) || err == nil && !m.Place.SharesServer(c.place()) {
		return match.Match{}, refusal{"refusal.no-such-game", text.Args{"Typed": excerpt(typed)}}
	}
	return m, err
}

func (c *call) export(ctx context.Context) error {
	m, err := read(c, func(tx storage.Tx) (match.Match, error) {
		if _, named := c.Options["game"]; named {
			return c.numbered(tx)
		}
		m, err := tx.Current(c.place(), c.User)
		if errors.Is(err, storage.ErrNotFound) || err == nil && !m.Started() {
			return tx.Previous(c.place(), c.User)
		}
		return m, err
	})
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return refusal{key: "refusal.no-game"}
	case err != nil:
		return err
	case !slices.Contains(m.Users(), c.User): // it may be in a channel that the caller cannot see
		return match.Onlooker
	case m.Game.Len() == 0:
		return refusal{key: "refusal.no-moves"}
	}
	c.whisper(ctx, c.view.Export(m.Game))
	return nil
}

// explainSilence tells the caller, once, of news that the bot was not allowed to post.
func (c *call) explainSilence(ctx context.Context) error {
	listed, err := read(c, func(tx storage.Tx) (listed view.Listed, err error) {
		standing, err := tx.Standing(c.place(), c.User)
		if err != nil || standing.Undelivered == 0 {
			return listed, err
		}
		if listed.Match, err = tx.Match(standing.Undelivered); err == nil {
			listed.Display, err = tx.Display(standing.Undelivered)
		}
		return listed, err
	})
	if errors.Is(err, storage.ErrNotFound) || err == nil && listed.Match.ID == 0 {
		return nil
	} else if err != nil {
		return err
	}
	c.whisper(ctx, c.view.Undelivered(listed, c.player()))
	return c.options.Store.Update(func(tx storage.Tx) error {
		standing, err := tx.Standing(c.place(), c.User)
		if err != nil || standing.Undelivered == 0 {
			return err
		}
		standing.Undelivered = 0
		return tx.PutStanding(standing)
	})
}
