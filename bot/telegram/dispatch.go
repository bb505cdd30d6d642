package telegram

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// requestLimit bounds the handling of one update. Like a reply's patience it runs from the
// update's arrival, so that one chat's backlog soon clears: a poll sees only 100 updates ahead.
const requestLimit = 30 * time.Second

// exchange is one update being handled. It is also the chat.Reply to it.
type exchange struct {
	*Platform
	request chat.Request
	from    *models.User
	// message is the one that was sent, or whose button was pressed.
	message *models.Message
	// press is nil unless a button was pressed.
	press *press
	// owner is the only user who may use the pressed message's buttons, if there is one.
	owner   int64
	arrived time.Time
	stored  func()
}

// handle is the inbox's handler.
func (p *Platform) handle(ctx context.Context, update *models.Update, arrived time.Time, stored func()) {
	ctx, cancel := context.WithDeadline(ctx, arrived.Add(requestLimit))
	defer cancel()
	e := &exchange{Platform: p, request: chat.Request{ID: strconv.FormatInt(update.ID, 10), Platform: Name}, arrived: arrived, stored: stored}
	var err error
	switch m := update.Message; {
	case update.CallbackQuery != nil:
		err = e.handlePress(ctx, update.CallbackQuery)
	case m == nil:
	case m.MigrateToChatID != 0:
		err = p.places.migrate(m.Chat.ID, m.MigrateToChatID)
	case m.MigrateFromChatID != 0:
		err = p.places.migrate(m.MigrateFromChatID, m.Chat.ID)
	case m.From != nil:
		err = e.handleMessage(ctx, m)
	}
	if err != nil && !errors.Is(ctx.Err(), context.Canceled) {
		p.log.Warn("an update from Telegram was not answered", "update", update.ID, "error", err)
	}
}

// begin notes who is asking, and where.
func (e *exchange) begin(from *models.User, m *models.Message) error {
	e.from, e.message = from, m
	e.people.meet(from)
	home, err := e.places.original(m.Chat.ID)
	r := &e.request
	r.User, r.Language = formatID(from.ID), from.LanguageCode
	r.Channel = place{home, e.place().topic}.String()
	if e.place().isGroup() {
		r.Server = formatID(home)
	}
	if e.place().topic != 0 {
		r.Parent = formatID(home)
	}
	return err
}

// place returns where the update came from.
func (e *exchange) place() place {
	if e.message.IsTopicMessage { // an ordinary chain of replies has a thread id too
		return place{e.message.Chat.ID, e.message.MessageThreadID}
	}
	return place{chat: e.message.Chat.ID}
}

func (e *exchange) printer() text.Printer { return text.For(e.request.Language).On(Name) }

// say answers with a message from the catalogue, without troubling the core.
func (e *exchange) say(ctx context.Context, key string) error {
	return e.Whisper(ctx, chat.Message{Text: e.printer().Text(key, nil), Language: e.request.Language})
}
