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

// lastPage is past any list, and keeps the count of games to skip from overflowing.
const lastPage = 1 << 20

func (c *call) games(ctx context.Context) error {
	page, err := strconv.Atoi(cmp.Or(c.control.Arg, "0"))
	if err != nil || page < 0 || page > lastPage {
		return match.Stale
	}
	message, err := read(c, func(tx storage.Tx) (chat.Message, error) {
		matches, err := c.ownGames(tx, page*view.GamesPerPage, view.GamesPerPage+1)
		if err != nil {
			return chat.Message{}, err
		}
		games, err := listed(tx, matches[:min(len(matches), view.GamesPerPage)])
		return c.view.Games(games, c.player(), page, len(matches) > len(games)), err
	})
	if err == nil {
		c.turnPage(ctx, message)
	}
	return err
}

// listed finds the boards of some matches.
func listed(tx storage.Tx, matches []match.Match) (games []view.Listed, _ error) {
	for _, m := range matches {
		display, err := tx.Display(m.ID)
		if err != nil {
			return nil, err
		}
		games = append(games, view.Listed{Match: m, Display: display})
	}
	return games, nil
}

// liveGames returns the caller's in this server: first those that wait for them, the most urgent first.
func (c *call) liveGames(tx storage.Tx) ([]match.Match, error) {
	live, err := tx.Playing(c.place(), c.User)
	idle := func(m match.Match) int {
		if view.Awaits(m, c.player()) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(live, func(a, b match.Match) int {
		return cmp.Or(idle(a)-idle(b), view.ActBy(a, c.player()).Compare(view.ActBy(b, c.player())))
	})
	return live, err
}

// ownGames returns part of the list of the caller's games in this server: the live ones, then the finished ones.
func (c *call) ownGames(tx storage.Tx, skip, limit int) ([]match.Match, error) {
	live, err := c.liveGames(tx)
	if err != nil {
		return nil, err
	}
	shown := live[min(skip, len(live)):min(skip+limit, len(live))]
	finished, err := tx.History(c.place(), c.User, max(skip-len(live), 0), limit-len(shown))
	return append(shown, finished...), err
}

// completionPool is how many games are searched for what has been typed. An older one is found by its whole number.
const completionPool = 2 * chat.MaxChoices

func (c *call) completeOwnGame(typed string) ([]chat.Choice, error) {
	matches, err := read(c, func(tx storage.Tx) ([]match.Match, error) {
		matches, err := c.ownGames(tx, 0, completionPool)
		m, missing := c.numbered(tx)
		if missing == nil && slices.Contains(m.Users(), c.User) {
			matches = append(slices.DeleteFunc(matches, func(other match.Match) bool { return other.ID == m.ID }), m)
		}
		return matches, err
	})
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
