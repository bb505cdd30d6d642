package web

import (
	"context"
	"slices"

	"gomokubot/bot/internal/chat"
)

// translate returns a live board or a challenge in the language of a visitor who plays in it, and any other
// entry as it is. The bot writes a board in the language of whoever acted last, so it is asked for it again.
func (c *Chat) translate(ctx context.Context, v visitor, e entry) entry {
	players := e.mentions()
	isLive := e.owner == "" && (e.Turn != "" || e.Ping != "")
	if !isLive || e.Language == v.printer.Language() || !slices.Contains(players, v.ID) {
		return e
	}
	seated := e.Turn
	if host := slices.IndexFunc(players, func(id string) bool { return id != e.Ping }); seated == "" && host >= 0 {
		seated = players[host]
	}
	answer := &translation{reply: reply{room: c.room, member: v.ID}}
	c.core.Handle(ctx, v.request(chat.Request{Command: "board", Options: map[string]string{"player": seated}}), answer)
	// The picture is served from the room, so the two must agree on whether there is one.
	if sameButtons(answer.board, e.Message) && (answer.board.File == nil) == (e.File == nil) {
		answer.board.Ping = e.Ping
		e.Message = answer.board
	}
	return e
}

// translation answers a request for a board that the room already has.
type translation struct {
	reply
	board chat.Message
}

// Post keeps the board for its one reader, and gives the bot the id of the message that stands for it.
// If the game has moved on, the board is news, and is posted like any other.
func (t *translation) Post(ctx context.Context, board chat.Message) (string, error) {
	shown := t.room.newest(func(e entry) bool { return e.owner == "" && sameButtons(e.Message, board) })
	if shown.id == "" {
		return t.reply.Post(ctx, board)
	}
	t.board = board
	return shown.id, nil
}

// Whisper drops a refusal, since the member asked for nothing. The board stays in the language that it has.
func (*translation) Whisper(context.Context, chat.Message) error { return nil }

// sameButtons reports whether two messages show one game at one position.
func sameButtons(a, b chat.Message) bool {
	return len(a.Buttons) > 0 && slices.EqualFunc(a.Buttons, b.Buttons, func(x, y chat.Button) bool { return x.Data == y.Data })
}

func (e entry) mentions() (ids []string) {
	for _, s := range e.Text {
		if s.Format == chat.Mention {
			ids = append(ids, s.Value)
		}
	}
	return ids
}
