package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/game"
	"gomokubot/game/match"
)

// Pass gives up the move.
const Pass Intent = "pass"

// moveName returns a move's point, or the word for a pass.
func (v View) moveName(p game.Point) string {
	if p == game.Pass {
		return v.String("button.pass", nil)
	}
	return p.String()
}

// passButton returns the button with which a player passes, or none if they may not now.
func (v View) passButton(m match.Match, player match.Player, on Control) []chat.Button {
	if !m.MayPass() || m.ToMove() != player {
		return nil
	}
	on.Position = m.Position
	return []chat.Button{v.button("button.pass", chat.Quiet, on.To(Pass, ""), player)}
}

// pagePass is passButton for the board page, which asks first.
func (v View) pagePass(m match.Match, player match.Player) (buttons []chat.PageButton) {
	question := "pass.confirm"
	if m.PassDraws() {
		question = "pass.confirm-draw"
	}
	for _, b := range v.passButton(m, player, Control{}) {
		buttons = append(buttons, chat.PageButton{Label: b.Label, Action: string(Pass), Confirm: v.String(question, nil)})
	}
	return buttons
}
