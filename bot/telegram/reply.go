package telegram

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
)

const (
	// replyPatience is how long a reply waits for its turn. The core posts a board later, if need be.
	replyPatience = 3 * time.Second
	// asidePatience is longer, for what nobody would send again.
	asidePatience = 15 * time.Second
)

// The core commits before it first speaks, so each method of chat.Reply begins by calling stored.
var _ chat.Reply = (*exchange)(nil)

// Whisper comes as near to privacy as Telegram allows: an alert, the private chat, or a reply
// whose buttons are the requester's alone.
func (e *exchange) Whisper(ctx context.Context, message chat.Message) error {
	e.stored()
	if e.alert(ctx, message) {
		return nil
	}
	if !e.place().isGroup() {
		e.press.answer(ctx, "", false)
		_, err := e.send(ctx, draft{Message: message, to: e.place(), patience: asidePatience})
		return err
	}
	// Controls work only in the chat that they were made for, and words such as "here" only make sense in it.
	if !hasControls(message) && hasExhibit(message) {
		if _, err := e.send(ctx, draft{Message: message, to: place{chat: e.from.ID}, patience: replyPatience}); err == nil {
			return e.say(ctx, "telegram.sent-privately")
		}
	}
	e.press.answer(ctx, "", false)
	_, err := e.send(ctx, draft{
		Message: e.addressed(message), to: e.place(), replyTo: e.message.ID, owner: e.from.ID, minor: true, patience: asidePatience,
	})
	return err
}

// alert shows a message as the answer to a press, if that is still open and the message fits.
func (e *exchange) alert(ctx context.Context, message chat.Message) bool {
	if e.press == nil || hasControls(message) || hasExhibit(message) {
		return false
	}
	page := e.compose(ctx, e.place(), message)
	return page.length() <= maxAlert && e.press.answer(ctx, page.plain(), true)
}

// addressed says whom a whisper in a group is for, unless it will quote their own message.
func (e *exchange) addressed(message chat.Message) chat.Message {
	if e.press != nil {
		message.Text = slices.Concat(chat.Text{{Value: "👤 "}, {Format: chat.Mention, Value: e.request.User}, {Value: "\n"}}, message.Text)
	}
	return message
}

// Post shows a new message where the request was made.
func (e *exchange) Post(ctx context.Context, message chat.Message) (string, error) {
	e.stored()
	id, err := e.send(ctx, draft{Message: message, to: e.place(), patience: e.patience()})
	e.acknowledge(ctx, err)
	return id, err
}

// Update replaces the message whose button was pressed.
func (e *exchange) Update(ctx context.Context, message chat.Message) error {
	e.stored()
	if e.press == nil {
		return chat.ErrGone
	}
	if e.owner != 0 {
		message = e.addressed(message)
	}
	err := e.edit(ctx, messageID{e.message.Chat.ID, e.message.ID}, draft{Message: message, to: e.place(), owner: e.owner, patience: e.patience()})
	e.acknowledge(ctx, err)
	return err
}

func (e *exchange) patience() time.Duration { return replyPatience - time.Since(e.arrived) }

// acknowledge answers a press before the core goes on to the AI's move, and says if a flood limit is why nothing shows.
func (e *exchange) acknowledge(ctx context.Context, err error) {
	var words string
	if _, limited := errors.AsType[chat.RateLimitError](err); limited {
		words = e.printer().String("refusal.server-busy", nil)
	}
	e.press.answer(ctx, words, false)
}

func hasControls(m chat.Message) bool { return len(m.Menus)+len(m.Buttons) > 0 }

// hasExhibit reports whether a message is more than words: a file, or a block such as a text board.
func hasExhibit(m chat.Message) bool {
	return m.File != nil || slices.ContainsFunc(m.Text, func(s chat.Span) bool { return s.Format == chat.Block })
}
