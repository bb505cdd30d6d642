package view

import (
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// For returns the view of a board that only one of its players sees.
func (v View) For(reader match.Player) View {
	v.reader = reader
	return v
}

// OwnBoard leaves out of a board the buttons that are for its reader's opponent.
func OwnBoard(board chat.Message, reader match.Player) chat.Message {
	board.Buttons = slices.DeleteFunc(board.Buttons, func(b chat.Button) bool { return b.For != "" && b.For != reader.User })
	board.Quiet = true
	return board
}

// isReader reports whether this is a player's own board.
func (v View) isReader(p match.Player) bool { return v.reader.User != "" && p == v.reader }

// waiting returns, on a player's own board or a watcher's, the words for when they have nothing to do. Otherwise it returns nil.
func (v View) waiting(m match.Match) chat.Text {
	if v.reader.User == "" && !v.watching || m.ToMove().IsAI() || Awaits(m, v.reader) {
		return nil
	}
	return v.Text("link.waiting", text.Args{"Player": v.Player(m.ToMove())})
}
