package telegram

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
)

const (
	// replyWait is how long a reply waits for its turn. The core posts a board later, if need be.
	replyWait = 3 * time.Second
	// whisperWait is longer, because a whisper that fails is not sent again.
	whisperWait = 15 * time.Second
)

// The core has committed by the time it answers, so each method of chat.Reply begins by calling stored.
// They have time limits of their own, and answer even if the request's context has ended.
var _ chat.Reply = (*exchange)(nil)

// Whisper takes the first way that is open: an alert, an ephemeral message, the private chat, or a reply
// that everyone sees. So it keeps no secret in a group, where Request.PrivateChannel is offered for those.
func (e *exchange) Whisper(_ context.Context, message chat.Message) error {
	e.stored()
	if e.alert(message) {
		return nil
	}
	return e.whisper(e.whisperDraft(message))
}

func (e *exchange) whisper(d draft) error {
	if err := e.sendEphemeral(d); !errors.Is(err, errNotEphemeral) {
		e.press.answer(e.answering, "", false)
		return err
	}
	// Controls work only in the chat that they were made for, and words such as "here" only make sense in it.
	if e.here.isGroup() && !hasControls(d.Message) && hasFileOrBlock(d.Message) {
		if _, err := e.send(e.answering, draft{Message: d.Message, to: place{chat: e.from.ID}, maxWait: replyWait}); err == nil {
			return e.say("telegram.sent-privately")
		}
	}
	e.press.answer(e.answering, "", false)
	d.Message = e.addressed(d.Message)
	_, err := e.send(e.answering, d)
	return err
}

// whisperDraft returns the draft of a message for the requester, in the chat where they asked.
func (e *exchange) whisperDraft(message chat.Message) draft {
	if !e.here.isGroup() {
		return draft{Message: message, to: e.here, maxWait: whisperWait}
	}
	return draft{Message: message, to: e.here, replyTo: e.message.ID, owner: e.from.ID, member: e.from.ID, minor: true, maxWait: whisperWait}
}

// alert shows a message as the answer to a press, if that is still open and the message fits.
func (e *exchange) alert(message chat.Message) bool {
	if e.press == nil || hasControls(message) || hasFileOrBlock(message) {
		return false
	}
	words := e.compose(e.answering, e.here, message)
	// A ballot's late answer is dropped, since a crowd's would use up the messages that the board needs.
	return words.length() <= maxAlert && (e.press.answer(e.answering, words.plain(), true) || e.press.ballot)
}

// addressed says whom a whisper that a group sees is for, unless it will quote their own message.
func (e *exchange) addressed(message chat.Message) chat.Message {
	if e.here.isGroup() && (e.press != nil || e.message.EphemeralMessageID != 0) && e.message.SenderChat == nil {
		message.Text = slices.Concat(chat.Text{{Value: "👤 "}, {Format: chat.Mention, Value: e.request.User}, {Value: "\n"}}, message.Text)
	}
	return message
}

// Post shows a new message where the request was made.
func (e *exchange) Post(_ context.Context, message chat.Message) (string, error) {
	e.stored()
	id, err := e.send(e.answering, draft{Message: message, to: e.here, member: e.from.ID, maxWait: e.maxWait()})
	e.acknowledge(err)
	// The opponent's clock is running, so their board must not wait for this member's share of the flood limit.
	// With no wait, the core hands it at once to a worker, whose calls count against no member.
	if chat.IsRateLimit(err) && message.Turn != "" && message.Turn != e.request.User {
		err = chat.RateLimitError{}
	}
	if err != nil {
		return "", err
	}
	return id.String(), nil
}

// Update replaces the message whose button was pressed.
func (e *exchange) Update(_ context.Context, message chat.Message) error {
	e.stored()
	if e.press == nil {
		return chat.ErrGone
	}
	var err error
	if id := idOf(e.message); id.receiver != 0 {
		err = e.updateEphemeral(id, message)
	} else {
		if e.owner != 0 {
			message = e.addressed(message)
		}
		err = e.edit(e.answering, id, draft{Message: message, to: e.here, owner: e.owner, member: e.from.ID, maxWait: e.maxWait()})
	}
	e.acknowledge(err)
	return err
}

func (e *exchange) maxWait() time.Duration { return replyWait - time.Since(e.arrived) }

// acknowledge answers a press before the core goes on to the AI's move, and says if a flood limit is why nothing shows.
func (e *exchange) acknowledge(err error) {
	var words string
	if chat.IsRateLimit(err) {
		words = e.printer().String("refusal.server-busy", nil)
	}
	e.press.answer(e.answering, words, false)
}

func hasControls(m chat.Message) bool { return len(m.Pad)+len(m.Menus)+len(m.Buttons) > 0 }

// hasFileOrBlock reports whether a message is more than words: a file, or a block such as a text board.
func hasFileOrBlock(m chat.Message) bool {
	return m.File != nil || slices.ContainsFunc(m.Text, func(s chat.Span) bool { return s.Format == chat.Block })
}
