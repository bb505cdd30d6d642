package view

import (
	"fmt"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/render"
)

// Export attaches a game as a file, or shows it: a move list always, and others where files cannot be sent.
func (v View) Export(m match.Match, format record.Format, textOnly bool) chat.Message {
	if written := format.For(m.Game); written != format {
		message := v.Export(m, written, textOnly)
		message.Text = text.Join("\n", v.Text("pass.not-in-psq", nil), message.Text)
		return message
	}
	// longestShown leaves room for the words around it in any platform's message.
	const longestShown = 1800
	message := v.Say("private.export-"+string(format), text.Args{"Terms": v.terms(m.Game), "Number": m.ID})
	switch data := record.Write(m.Game, format); {
	case format != record.Moves && !textOnly:
		message.File = &chat.Attachment{Name: fmt.Sprintf("gomoku-%d.%s", m.ID, format), Data: data}
	case len(data) > longestShown && format != record.Moves:
		return v.Export(m, record.Moves, textOnly)
	default:
		message.Text = text.Join("\n", message.Text, span(chat.Block, strings.ReplaceAll(strings.TrimSpace(string(data)), "\r", "")))
	}
	return message
}

// Replay shows a game as an animation.
func (v View) Replay(g game.Game, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	gif, err := options.Painter.GIF(g, render.Theme(options.Profile.Theme))
	message := v.Say("review.replay", text.Args{"Terms": v.terms(g), "Moves": v.moves(g.Len())})
	message.File = &chat.Attachment{Name: "replay.gif", Data: gif, Alt: v.alt(g)}
	return message, err
}
