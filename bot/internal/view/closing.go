package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/game/match"
)

// closingButtons are those under a finished game.
func (v View) closingButtons(m match.Match, _ BoardOptions) (buttons []chat.Button) {
	var anyone match.Player
	on := Control{Subject: subject.OfMatch(m.ID), Position: m.Position}
	if m.Kind() != match.Exhibition && m.Black != anyone && m.White != anyone {
		buttons = append(buttons, v.button("button.rematch", chat.Suggested, on.To(Rematch, ""), anyone))
	}
	if m.Game.Len() > 0 {
		buttons = append(buttons, v.button("button.review", chat.Quiet, on.To(Review, ""), anyone), v.button("button.replay", chat.Quiet, on.To(Replay, ""), anyone))
	}
	return buttons
}
