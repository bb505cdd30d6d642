package posted

import (
	"errors"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// streak is a member's entry in a series.
type streak struct {
	// Length counts the posts in a row that they have solved with no wrong move, up to the one with the number Last.
	Length int `json:"length,omitzero"`
	Last   int `json:"last,omitzero"`
	Best   int `json:"best,omitzero"`
	Solved int `json:"solved,omitzero"`
}

// streakOf returns a member's streak as it is now. One that has lapsed is not rewritten, so a new post costs nothing for each member.
func streakOf(tx storage.Tx, s series, user string) (streak, error) {
	own, err := allSeries.Entry(tx, s, user)
	if errors.Is(err, storage.ErrNotFound) {
		return streak{}, nil
	}
	if own.Last < s.State.Required {
		own.Length = 0
	}
	return own, err
}

func (s *streak) add(number int, missed bool) {
	if s.Solved++; !missed {
		s.Length, s.Last = s.Length+1, number
		s.Best = max(s.Best, s.Length)
	}
}

// stats gives a line for each of the server's series in which a member has solved a puzzle.
func stats(c *command.Call, tx storage.Tx, user string) (chat.Text, error) {
	const mostLines = 5
	all, err := allSeries.InServer(tx, c.Place())
	var lines []chat.Text
	for _, s := range all {
		own, unread := streakOf(tx, s, user)
		if err = errors.Join(err, unread); own.Solved == 0 {
			continue
		}
		line := c.View.Text("posted.stats", text.Args{"Solved": own.Solved, "Streak": own.Length, "Best": own.Best})
		if s.Place == c.Place() {
			lines = append([]chat.Text{line}, lines...)
		} else {
			lines = append(lines, text.Join(" · ", line, view.Channels(s.Place.Channel)))
		}
	}
	return text.Join("\n", lines[:min(len(lines), mostLines)]...), err
}
