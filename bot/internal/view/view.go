// Package view turns matches into messages: words, a picture and controls.
package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// View makes messages in one language.
type View struct{ text.Printer }

// Mention returns the text that names a user.
func Mention(user string) chat.Text { return chat.Text{{Format: chat.Mention, Value: user}} }

// Player returns the text that names a player.
func (v View) Player(p match.Player) chat.Text {
	if p.IsAI() {
		return v.Text("board.ai", text.Args{"Level": p.Level})
	}
	return Mention(p.User)
}

func (v View) color(c game.Color) string { return v.String("color."+c.String(), nil) }

func (v View) rule(r game.Rule) string { return v.String("rule."+r.String(), nil) }

func (v View) button(key string, style chat.Style, control Control, meantFor match.Player) chat.Button {
	return chat.Button{Label: v.String(key, nil), Data: control.Encode(), Style: style, For: meantFor.User}
}
