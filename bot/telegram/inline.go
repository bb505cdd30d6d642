package telegram

import (
	"context"
	"hash/fnv"
	"strings"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// inlinePrefix begins the core's ids for an inline message, which is a channel, and for its chat.
const inlinePrefix = "inline:"

// inlineServer returns the server of the inline games in a chat, which Telegram names only by a chat_instance.
func inlineServer(instance string) string { return inlinePrefix + instance }

// inlineMessageOf returns the id of the inline message that one of the core's channels is, if it is one.
func inlineMessageOf(channel string) (id string, ok bool) {
	return strings.CutPrefix(channel, inlinePrefix)
}

// unknownChat stands for a chat's id where there is none. It may be a group, so it is negative, and beyond any real one.
func unknownChat(name string) int64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return -int64(hash.Sum64()>>2 | 1<<62)
}

// inlineChat returns what stands for an inline message's chat. Until a tap tells the chat, the message counts as a chat of its own.
func (p *Platform) inlineChat(message string) int64 {
	if in, ok := p.inlineChats.Get(message); ok {
		return in
	}
	return unknownChat(message)
}

// inline says how to play in any chat.
func (p *Platform) inline() chat.Inline {
	return chat.Inline{Name: "@" + p.self.Username, On: p.inlineOn.Load()}
}

// inlineTap is the chat.Reply to a tap on an inline message.
type inlineTap struct {
	*exchange
	id string
}

func (e *exchange) handleInlinePress(ctx context.Context, query *models.CallbackQuery) error {
	tap, r := inlineTap{e, query.InlineMessageID}, &e.request
	e.from = &query.From
	r.User, r.Language = formatID(e.from.ID), e.from.LanguageCode
	r.Server, r.Channel, r.Message = inlineServer(query.ChatInstance), inlinePrefix+tap.id, tap.id
	e.inlineChats.ContainsOrAdd(tap.id, unknownChat(query.ChatInstance))
	r.Can = chat.Capabilities{SeatPeople: true, OneMessage: true, Attach: true, AttachByURL: true, PadSize: e.padSizeIn(e.inlineChat(tap.id))}

	data, ok := e.readInlineButton(tap.id, query.Data)
	if ctx.Err() != nil {
		return e.refuseAsBusy()
	}
	if ok { // otherwise the core finds no control, and says so
		r.Control, r.Choice = data.control, data.choice
	}
	if ok && data.owner != 0 {
		r.Sender = formatID(data.owner)
	}
	e.core.Handle(ctx, *r, tap)
	return nil
}

// Whisper shows the words in an alert, which is the only way to reach the user.
func (t inlineTap) Whisper(_ context.Context, message chat.Message) error {
	t.stored()
	alert, _ := t.composeWith(func(user int64) string { return t.inlineName(t.id, user) }, place{}, message).cut(maxAlert)
	t.press.answer(t.answering, alert.plain(), true) // which logs its own failure
	return nil
}

func (inlineTap) Post(context.Context, chat.Message) (string, error) { return "", chat.ErrForbidden }

func (t inlineTap) Update(_ context.Context, message chat.Message) error {
	t.stored()
	err := t.editInline(t.answering, t.id, draft{Message: message, member: t.from.ID, maxWait: t.maxWait()})
	if chat.IsRateLimit(err) {
		t.press.answer(t.answering, t.printer().String("inline.late", nil), false)
	}
	return err
}
