package view

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/render"
)

// longestShown leaves room for the words around a record in any platform's message.
const longestShown = 1800

// Export attaches a game as a file, or shows it: a move list always, and others where files cannot be sent.
func (v View) Export(m match.Match, names map[string]string, format record.Format, textOnly bool) chat.Message {
	if written := format.For(m.Game); written != format {
		message := v.Export(m, names, written, textOnly)
		message.Text = text.Join("\n", v.Text("pass.not-in-psq", nil), message.Text)
		return message
	}
	message := v.Say("private.export-"+string(format), text.Args{"Terms": v.terms(m.Game), "Number": m.ID})
	var data []byte
	if format == record.SGF {
		data = record.WriteSGF(v.Sheet(m, names))
	} else {
		data = record.Write(m.Game, format)
	}
	switch {
	case format != record.Moves && !textOnly:
		message.File = &chat.Attachment{Name: fmt.Sprintf("gomoku-%d.%s", m.ID, format), Data: data}
	case len(data) > longestShown && format != record.Moves:
		return v.Export(m, names, record.Moves, textOnly)
	default:
		message.Text = text.Join("\n", message.Text, span(chat.Block, strings.ReplaceAll(strings.TrimSpace(string(data)), "\r", "")))
	}
	return message
}

// Sheet is a match as record.WriteSGF takes it. A person who is not among the names, by user, is called by a number.
func (v View) Sheet(m match.Match, names map[string]string) record.Sheet {
	name := func(side game.Color) string {
		number := 2
		if side == m.Host {
			number = 1
		}
		p := m.Player(side)
		if p.IsAI() {
			return v.String("board.ai", text.Args{"Level": p.Level})
		}
		return cmp.Or(names[p.User], v.String("page.nameless", text.Args{"Number": number}))
	}
	s := record.Sheet{
		Game: m.Game, Black: name(game.Black), White: name(game.White), Date: m.Created,
		Time: m.Timer.Control.Base, Increment: m.Timer.Control.Increment, MoveTime: m.Clock,
		Ending: ending(m), Winner: m.Outcome.Winner,
	}
	if m.InEvent() {
		s.Event, s.Round = cmp.Or(m.Event.Name, v.EventName("")), strconv.Itoa(m.Event.Round)
	}
	if m.Opening != match.Free {
		s.Opening = string(m.Opening)
	}
	return s
}

func ending(m match.Match) record.Ending {
	switch {
	case m.Phase != match.Over:
		return ""
	case !m.Outcome.IsResult():
		return record.NoResult
	case m.Outcome.Winner == game.None:
		return record.Draw
	case m.Outcome.Reason == match.Resigned:
		return record.Resignation
	case m.Outcome.Reason == match.TimedOut:
		return record.Timeout
	default:
		return record.Forfeiture
	}
}

// Replay shows a game as an animation.
func (v View) Replay(g game.Game, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	gif, err := options.Painter.GIF(g, render.Theme(options.Profile.Theme))
	message := v.Say("review.replay", text.Args{"Terms": v.terms(g), "Moves": v.moves(g.Len())})
	message.File = &chat.Attachment{Name: "replay.gif", Data: gif, Alt: v.alt(g)}
	return message, err
}
