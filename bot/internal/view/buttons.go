package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/game"
	"gomokubot/game/match"
)

func (v View) buttons(m match.Match, options BoardOptions) []chat.Button {
	var anyone match.Player
	on := func(intent Intent) Control {
		return Control{Intent: intent, Subject: subject.OfMatch(m.ID), Position: m.Position}
	}
	does := func(key string, style chat.Style, verb match.Verb, player match.Player) chat.Button {
		return v.button(key, style, on(Intent(verb)), player)
	}
	turn, mover, answerer := m.Turn(), m.ToMove(), m.Player(m.Offer.By.Opponent())
	var buttons []chat.Button
	switch {
	case m.Phase == match.Over:
		return v.closingButtons(m, options)
	case m.Kind() == match.Exhibition: // the board changes too fast for Stop to name a position
		return []chat.Button{v.button("button.stop", chat.Destructive, Control{Intent: Intent(match.Stop), Subject: subject.OfMatch(m.ID)}, anyone)}
	case m.Offer.Verb == match.Undo:
		buttons = append(buttons, does("button.accept", chat.Suggested, match.AcceptUndo, answerer), does("button.decline", chat.Quiet, match.DeclineUndo, answerer))
	case m.Offer.Verb == match.Draw:
		buttons = append(buttons, does("button.accept", chat.Suggested, match.AcceptDraw, answerer), does("button.decline", chat.Quiet, match.DeclineDraw, answerer))
	case turn.Choices != nil && !mover.IsAI():
		for _, verb := range turn.Choices {
			style := chat.Suggested
			if verb.Takes() == game.None {
				style = chat.Quiet
			}
			buttons = append(buttons, does("button."+string(verb), style, verb, mover))
		}
	case m.SidesOpen():
		buttons = append(buttons, does("button.undo", chat.Quiet, match.Undo, mover))
	case m.Kind() == match.AgainstAI:
		buttons = append(buttons, does("button.undo", chat.Quiet, match.Undo, anyone), v.button("button.hint", chat.Quiet, on(Hint), anyone))
	default:
		buttons = append(buttons, does("button.undo", chat.Quiet, match.Undo, anyone), does("button.draw", chat.Quiet, match.Draw, anyone))
	}
	if points := turn.Points(m.Game); len(points) == 1 && !mover.IsAI() {
		only := on(PlayPoint)
		only.Arg = points[0].String()
		buttons = append([]chat.Button{v.button("button.point", chat.Suggested, only, mover)}, buttons...)
	}
	return append(buttons, v.button("button.resign", chat.Quiet, on(AskResign), anyone))
}
