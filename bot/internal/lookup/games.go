// Package lookup finds the games that a request is about: by number, from a list, or in a record.
package lookup

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// WithBoards finds the boards of some matches.
func WithBoards(tx storage.Tx, matches []match.Match) (games []view.Listed, _ error) {
	for _, m := range matches {
		display, err := tx.Display(m.ID)
		if err != nil {
			return nil, err
		}
		games = append(games, view.Listed{Match: m, Display: display})
	}
	return games, nil
}

// LiveGames returns the caller's live games in this server: first those that wait for them, the most urgent first.
func LiveGames(c *command.Call, tx storage.Tx) ([]match.Match, error) {
	live, err := tx.Playing(c.Place(), c.User)
	idle := func(m match.Match) int {
		if view.Awaits(m, c.Player()) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(live, func(a, b match.Match) int {
		return cmp.Or(idle(a)-idle(b), view.ActBy(a, c.Player()).Compare(view.ActBy(b, c.Player())))
	})
	return live, err
}

// OwnGames returns part of the list of the caller's games in this server: the live ones, then the finished ones.
func OwnGames(c *command.Call, tx storage.Tx, skip, limit int) ([]match.Match, error) {
	live, err := LiveGames(c, tx)
	if err != nil {
		return nil, err
	}
	shown := live[min(skip, len(live)):min(skip+limit, len(live))]
	finished, err := tx.History(c.Place(), c.User, max(skip-len(live), 0), limit-len(shown))
	return append(shown, finished...), err
}

// Numbered returns the match in this server that the option game names.
func Numbered(c *command.Call, tx storage.Tx) (match.Match, error) {
	typed := c.Options["game"]
	id, _ := strconv.ParseUint(strings.Trim(strings.TrimPrefix(strings.ToLower(typed), "game"), " #"), 10, 64)
	m, err := tx.Match(match.ID(id))
	if errors.Is(err, storage.ErrNotFound) || err == nil && !c.Reaches(m) {
		return match.Match{}, command.Refuse("refusal.no-such-game", text.Args{"Typed": text.Excerpt(typed)})
	}
	return m, err
}

// Visible returns the game that the option game names, unless it may be in a channel that the caller cannot see.
func Visible(c *command.Call, tx storage.Tx) (match.Match, error) {
	m, err := Numbered(c, tx)
	if err == nil && m.Place != c.Place() && !slices.Contains(m.Users(), c.User) {
		err = command.Refuse("refusal.game-elsewhere", nil)
	}
	return m, err
}
