package lookup

import (
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// CompletionPool is how many games are searched for what has been typed. An older one is found by its whole number.
const CompletionPool = 2 * chat.MaxChoices

// CompleteOwnGame suggests values for the option game.
func CompleteOwnGame(c *command.Call, typed string) ([]chat.Choice, error) {
	matches, err := command.Read(c, func(tx storage.Tx) ([]match.Match, error) {
		matches, err := OwnGames(c, tx, 0, CompletionPool)
		m, missing := Numbered(c, tx)
		if missing == nil && slices.Contains(m.Users(), c.User) {
			matches = append(slices.DeleteFunc(matches, func(other match.Match) bool { return other.ID == m.ID }), m)
		}
		return matches, err
	})
	return GameChoices(c, slices.DeleteFunc(matches, func(m match.Match) bool { return !m.Started() }), typed), err
}

// GameChoices offers those of the matches that fit what has been typed.
func GameChoices(c *command.Call, matches []match.Match, typed string) (choices []chat.Choice) {
	typed = strings.ToLower(strings.TrimSpace(typed))
	for _, m := range matches {
		if c.IsHidden(m) {
			continue
		}
		// Enter picks the first suggestion, so the game with exactly that number leads.
		if choice := c.View.GameChoice(m); choice.Value == typed {
			choices = slices.Insert(choices, 0, choice)
		} else if strings.Contains(strings.ToLower(choice.Label), typed) {
			choices = append(choices, choice)
		}
	}
	return choices
}
