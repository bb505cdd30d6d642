package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// buttons returns the buttons under a board. There are at most four in a row, since a pad adds one for its map.
func (v View) buttons(m match.Match, options BoardOptions) []chat.Button {
	var anyone match.Player
	asks := func(key string, intent Intent) chat.Button {
		return v.button(key, chat.Quiet, boardControl(m).To(intent, ""), anyone)
	}
	does := func(key string, style chat.Style, verb match.Verb, player match.Player) chat.Button {
		return v.button(key, style, boardControl(m).To(Intent(verb), ""), player)
	}
	turn, mover, answerer := m.Turn(), m.ToMove(), m.Player(m.Offer.By.Opponent())
	undo := asks("button.undo", Intent(match.Undo))
	var above, buttons []chat.Button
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
	case m.SidesOpen() && m.Opening.HasSwaps():
		above, buttons = v.stepButtons(m)
		if MaySetUp(m) {
			buttons = append(buttons, asks("button.setup", Setup))
		}
	case MaySetUp(m) && m.SidesOpen():
		buttons = append(buttons, asks("button.setup", Setup))
	case MaySetUp(m): // there is nothing to undo yet
		buttons = append(buttons, asks("button.setup", Setup), asks("button.hint", Hint))
	case m.SidesOpen():
		buttons = append(buttons, does("button.undo", chat.Quiet, match.Undo, mover))
	case m.Kind() == match.AgainstAI:
		buttons = append(buttons, undo, asks("button.hint", Hint))
	case options.wantsPad() && m.Game.Len() == m.Floor: // there is nothing to undo yet
	case options.wantsPad():
		buttons = append(buttons, undo)
	default:
		buttons = append(buttons, undo, asks("button.draw", Intent(match.Draw)))
	}
	if options.wantsPad() {
		buttons = append(buttons, asks("button.more", More))
	} else {
		buttons = append(buttons, asks("button.resign", AskResign))
	}
	buttons[0].NewRow = len(above) > 0
	return append(above, buttons...)
}

// MaySetUp reports whether a match is one against the AI in which its player has no stone yet.
func MaySetUp(m match.Match) bool {
	return m.Phase == match.Playing && m.Kind() == match.AgainstAI && m.Game.Len() <= int(m.Host-game.Black) && len(m.Swaps) == 0
}

// InPlace is the Arg of AskResign that has the question replace the message that was pressed.
const InPlace = "here"

// MoreActions offers a player what has no room under a pad. It holds while the game goes on, so its buttons carry no position.
func (v View) MoreActions(m match.Match, player match.Player) chat.Message {
	on := Control{Subject: subject.OfMatch(m.ID), Private: true}
	message := v.Say("private.more", text.Args{"Number": m.ID})
	message.Buttons = v.passButton(m, player, on)
	if m.Kind() == match.BetweenPeople && !m.SidesOpen() {
		message.Buttons = append(message.Buttons, v.button("button.draw", chat.Quiet, on.To(Intent(match.Draw), ""), player))
	}
	message.Buttons = append(message.Buttons,
		v.button("button.resign", chat.Quiet, on.To(AskResign, InPlace), player),
		v.button("button.keep-playing", chat.Quiet, on.To(KeepPlaying, ""), player))
	return message
}
