package view

import (
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
)

// PlayAgain starts a finished game against the AI anew, with the same colors. Its Arg is empty, Easier or Harder.
const PlayAgain Intent = "play-again"

// The ways along the ladder.
const (
	Easier = "easier"
	Harder = "harder"
)

// NextLevel returns the level that PlayAgain leads to, if there is one.
func NextLevel(ladder []string, level, way string) (string, bool) {
	step := slices.Index(ladder, level)
	switch {
	case way == "":
		return level, true
	case way == Easier && step > 0:
		return ladder[step-1], true
	case way == Harder && step >= 0 && step < len(ladder)-1:
		return ladder[step+1], true
	default:
		return "", false
	}
}

// closingButtons are those under a finished game: the next game, and then a look back at this one.
func (v View) closingButtons(m match.Match, options BoardOptions) []chat.Button {
	var anyone match.Player
	on := boardControl(m)
	var next, back []chat.Button
	switch {
	case m.Black == anyone || m.White == anyone || m.InEvent():
	case m.Kind() == match.AgainstAI:
		next = v.nextGames(m, options.Ladder)
	case m.Kind() == match.BetweenPeople:
		next = append(next, v.button("button.rematch", chat.Suggested, on.To(Rematch, ""), anyone))
	}
	if m.MayUndoLoss() {
		back = append(back, v.button("button.undo", chat.Quiet, on.To(Intent(match.Undo), ""), anyone))
	}
	if neverPlayed := !m.Outcome.IsResult() && m.WouldBeVoid(); m.Game.Len() > 0 && !neverPlayed {
		on.Private = false // the answers are messages of their own, and leave the board as it is
		back = append(back, v.reviewButtons(on)...)
		back[0].NewRow = m.Kind() == match.AgainstAI
	}
	return slices.Concat(next, back, v.eventButtons(m))
}

// reviewButtons returns Review and Replay for a finished game.
func (v View) reviewButtons(on Control) []chat.Button {
	return []chat.Button{
		v.button("button.review", chat.Quiet, on.To(Review, ""), match.Player{}),
		v.button("button.replay", chat.Quiet, on.To(Replay, ""), match.Player{}),
	}
}

// nextGames suggests a harder level to a player who has won, and otherwise the same one. Only a win or a draw offers Harder.
func (v View) nextGames(m match.Match, ladder []string) (buttons []chat.Button) {
	level, suggested := m.Guest().Level, ""
	if _, ok := NextLevel(ladder, level, Harder); ok && m.Outcome.Winner == m.Host {
		suggested = Harder
	}
	wonOrDrew := m.Outcome.IsResult() && m.Outcome.Winner != m.Host.Opponent()
	for _, next := range []struct{ way, key string }{{Easier, "button.easier"}, {"", "button.same-again"}, {Harder, "button.harder"}} {
		if _, ok := NextLevel(ladder, level, next.way); !ok || next.way == Harder && !wonOrDrew {
			continue
		}
		style := chat.Quiet
		if next.way == suggested {
			style = chat.Suggested
		}
		buttons = append(buttons, v.button(next.key, style, boardControl(m).To(PlayAgain, next.way), match.Player{}))
	}
	return buttons
}
