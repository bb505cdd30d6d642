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
	slices.SortStableFunc(live, func(a, b match.Match) int {
		return cmp.Or(idle(a)-idle(b), view.ActBy(a, c.player()).Compare(view.ActBy(b, c.player())))
	})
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
		return match.Match{}, refusal{"refusal.no-such-game", text.Args{"Typed": text.Excerpt(typed)}}
	}
	return m, err
}

// explainSilence tells the caller, once, of news that the bot was not allowed to post.
func (c *call) explainSilence(ctx context.Context) error {
	own := func(tx storage.Tx) (storage.Standing, error) { return tx.Standing(c.place(), c.User) }
	if standing, err := read(c, own); err != nil || len(standing.Undelivered) == 0 {
		return err
	}
	// It is taken off the list as it is read, so that later news of the same game goes on it again.
	var news []view.Listed
	err := c.options.Store.Update(func(tx storage.Tx) error {
		standing, err := own(tx)
		if news = nil; err != nil || len(standing.Undelivered) == 0 {
			return err
		}
		told := min(len(standing.Undelivered), view.GamesPerPage)
		for _, id := range standing.Undelivered[:told] {
			if m, gone := tx.Match(id); gone == nil {
				display, _ := tx.Display(id) // without it, the link leads to the channel
				news = append(news, view.Listed{Match: m, Display: display})
			}
		}
		standing.Undelivered = standing.Undelivered[told:]
		return tx.PutStanding(standing)
	})
	if err == nil && len(news) > 0 {
		c.whisper(ctx, c.view.Undelivered(news, c.player()))
	}
	return err
}
