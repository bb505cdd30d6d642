package view

import (
	"fmt"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// result says in one line how a match ended, and why.
func (v View) result(m match.Match) chat.Text {
	if m.Outcome.Reason == match.Void && m.Latest.Verb != match.Expire {
		if m.BeganFromPosition() { // its board shows moves by both sides
			return v.Text("outcome.void-from-position", nil)
		}
		return v.Text("outcome.void-early", nil)
	}
	winner, key := m.Player(m.Outcome.Winner), v.outcomeKey(m)
	args := text.Args{"Winner": v.Player(winner), "Loser": v.Player(m.Player(m.Outcome.Winner.Opponent())), "Time": v.duration(match.IdleLimit)}
	line := sortedByName(m.Game.WinningLine())
	if len(line) == 0 {
		return v.Text(key, args)
	}
	args["From"], args["To"], args["Length"] = line[0], line[len(line)-1], len(line)
	if len(line) > 5 {
		key = "outcome.long"
	}
	if winner.IsAI() && m.Kind() == match.AgainstAI { // the reader has lost
		return v.Text(key, args)
	}
	return marked("🏆", v.Text(key, args))
}

// ratings says how a finished match changed the ratings, or why it is not in the records.
func (v View) ratings(m match.Match) chat.Text {
	switch {
	case m.Outcome.IsResult() && m.BeganFromPosition():
		return v.Text("board.from-position", nil)
	case m.Outcome.IsResult() && m.Assisted:
		return v.Text("board.assisted", nil)
	case m.Outcome.IsResult() && m.Casual:
		return v.Text("casual.result", nil)
	}
	change := func(p match.Player, c match.RatingChange) chat.Text {
		if c == (match.RatingChange{}) {
			return nil
		}
		return v.Text("board.rating", text.Args{
			"Player": v.Player(p), "Before": c.Before, "After": ratingText(c.After, c.Provisional), "Change": fmt.Sprintf("%+d", c.After-c.Before),
		})
	}
	changes := text.Join(" · ", change(m.Black, m.BlackRating), change(m.White, m.WhiteRating))
	if len(changes) == 0 {
		return nil
	}
	if m.BlackRating.Provisional || m.WhiteRating.Provisional {
		return v.Text("board.ratings-provisional", text.Args{"Changes": changes})
	}
	return v.Text("board.ratings", text.Args{"Changes": changes})
}
