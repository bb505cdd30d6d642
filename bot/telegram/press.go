package telegram

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
)

// spinLimit is how long a button spins in the hope that its answer will be an alert.
// A ballot's has no other answer, so it spins for most of the answerWindow.
const spinLimit, ballotSpinLimit = 1500 * time.Millisecond, 10 * time.Second

// press is a callback query, which takes exactly one answer.
type press struct {
	*Platform
	id       string
	answered atomic.Bool
	ballot   bool
}

// answer stops the button's spinner, and reports whether the presser got to see the words.
func (p *press) answer(ctx context.Context, words string, alert bool) bool {
	if p == nil || p.answered.Swap(true) {
		return false
	}
	_, err := do(ctx, p.api, "answer a button", p.api.bot.AnswerCallbackQuery, &tg.AnswerCallbackQueryParams{CallbackQueryID: p.id, Text: words, ShowAlert: alert})
	if err != nil && !errors.Is(err, chat.ErrGone) {
		p.log.Warn("a button was not answered", "error", err)
	}
	return err == nil
}

func (e *exchange) handlePress(ctx context.Context, query *models.CallbackQuery) error {
	e.press = &press{Platform: e.Platform, id: query.ID, ballot: isBallot(query)}
	spin := spinLimit
	if e.press.ballot {
		spin = ballotSpinLimit
	}
	defer time.AfterFunc(spin, func() { e.press.answer(e.answering, "", false) }).Stop()
	defer func() {
		e.stored()
		e.press.answer(e.answering, "", false)
	}()

	if query.InlineMessageID != "" {
		return e.handleInlinePress(ctx, query)
	}
	m := pressedMessage(query)
	if err := e.begin(ctx, &query.From, m); err != nil {
		return err
	}
	data, ok := decodeButton(query.Data)
	switch {
	case !ok || !offers(m, query.Data):
		e.refusePress("refusal.stale")
		return nil
	case data.owner != 0 && data.owner != e.from.ID:
		e.refusePress("telegram.not-yours")
		return nil
	}
	if e.here.isGroup() && !e.press.ballot {
		e.request.Admin = e.people.seemsAdmin(ctx, m.Chat.ID, e.from.ID)
	}
	if ctx.Err() != nil {
		return e.refuseAsBusy()
	}
	e.owner = data.owner
	e.request.Control, e.request.Choice, e.request.Message = data.control, data.choice, idOf(m).String()
	e.core.Handle(ctx, e.request, e)
	return nil
}

// isBallot reports whether a press, which may be nil, is on the pad of a channel's game. No rank matters there.
func isBallot(query *models.CallbackQuery) bool {
	if query == nil {
		return false
	}
	data, _ := decodeButton(query.Data)
	return view.IsBallot(data.control)
}

// refusePress never falls back on a message, so that an onlooker cannot fill the chat.
func (e *exchange) refusePress(key string) {
	e.stored()
	alert, _ := e.compose(e.answering, e.here, e.words(key)).cut(maxAlert)
	e.press.answer(e.answering, alert.plain(), true)
}

// pressedMessage returns as much as Telegram tells of the message that holds the button.
func pressedMessage(query *models.CallbackQuery) *models.Message {
	switch m := query.Message; {
	case m.Message != nil:
		return m.Message
	case m.InaccessibleMessage != nil:
		return &models.Message{ID: m.InaccessibleMessage.MessageID, Chat: m.InaccessibleMessage.Chat}
	default:
		return &models.Message{}
	}
}

// offers reports whether a message has a button with the data, as far as can be told.
// A client can send any data, and could so have a board replaced with a page of help.
func offers(m *models.Message, data string) bool {
	if m.Date == 0 { // only its chat is known, which is not enough where there are topics
		return m.ID != 0 && !m.Chat.IsForum
	}
	if m.EphemeralMessageID != 0 && m.ReplyMarkup == nil { // its buttons are not promised, and nobody else sees it
		return true
	}
	return m.ReplyMarkup != nil && slices.ContainsFunc(slices.Concat(m.ReplyMarkup.InlineKeyboard...),
		func(b models.InlineKeyboardButton) bool { return b.CallbackData == data })
}
