package telegram

import (
	"context"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// busyInterval is how often a member is sent "busy" in a chat. Answering each command
// of a flood would use up the messages that Telegram allows there.
const busyInterval = 30 * time.Second

// exchange is one update being handled. It is also the chat.Reply to it.
type exchange struct {
	*Platform
	turn
	request chat.Request
	from    *models.User
	// began is turn.arrived by the bot's clock, which a test may have moved.
	began time.Time
	// message is the one that was sent, or whose button was pressed, and here is where it is.
	message *models.Message
	here    place
	// press is nil unless a button was pressed.
	press *press
	// owner is the only user who may use the pressed message's buttons, if there is one.
	owner int64
}

// preprocess learns the names in an update, and follows a migration before any update of the new supergroup.
func (p *Platform) preprocess(update *models.Update) bool {
	if query := update.InlineQuery; query != nil {
		p.people.remember(query.From)
		return true
	}
	if press := update.CallbackQuery; press != nil {
		p.people.remember(&press.From)
		p.learnNames(pressedMessage(press))
		return true
	}
	var err error
	switch m := update.Message; {
	case m == nil:
		return update.MyChatMember != nil && isArrival(update.MyChatMember)
	case m.MigrateToChatID != 0:
		err = p.places.migrate(m.Chat.ID, m.MigrateToChatID)
	case m.MigrateFromChatID != 0:
		err = p.places.migrate(m.MigrateFromChatID, m.Chat.ID)
	default:
		p.learnNames(m)
		return p.isForBot(m)
	}
	if err != nil {
		p.log.Warn("a group's games did not follow it to its supergroup", "update", update.ID, "error", err)
	}
	return false
}

func (p *Platform) handle(ctx context.Context, update *models.Update, turn turn) {
	e := &exchange{
		Platform: p, turn: turn, began: p.clock.Now().Add(-time.Since(turn.arrived)),
		request: chat.Request{ID: formatID(update.ID), Platform: Name},
	}
	var err error
	switch {
	case update.CallbackQuery != nil:
		err = e.handlePress(ctx, update.CallbackQuery)
	case update.InlineQuery != nil:
		err = e.answerQuery(ctx, update.InlineQuery)
	case update.MyChatMember != nil:
		err = e.greet(ctx, update.MyChatMember)
	default:
		err = e.handleMessage(ctx, update.Message)
	}
	if err != nil && turn.answering.Err() == nil {
		p.log.Warn("an update from Telegram was not answered", "update", update.ID, "error", err)
	}
}

// begin notes who is asking, and where.
func (e *exchange) begin(ctx context.Context, from *models.User, m *models.Message) error {
	e.from, e.message, e.here = from, m, e.placeOf(ctx, m)
	home, err := e.places.original(m.Chat.ID)
	r := &e.request
	r.User, r.Language, r.Inline = formatID(from.ID), from.LanguageCode, e.inline()
	r.Channel = place{home, e.here.topic, e.here.post}.String()
	r.Can = chat.Capabilities{SeatPeople: e.here.isGroup(), Attach: true, PostUnasked: true, Whisper: !e.here.isGroup(), Ping: true}
	r.Can.Invite, r.Can.PadSize = e.here.isPrivate(), e.padSizeIn(e.here.chat)
	if e.here.isGroup() {
		r.Server, r.PrivateChannel = formatID(home), r.User
	}
	if e.here != (place{chat: m.Chat.ID}) {
		r.Parent = formatID(home)
	}
	return err
}

// refuseAsBusy answers a request that there is no room or no time for.
func (e *exchange) refuseAsBusy() error {
	if e.press != nil {
		e.refusePress("refusal.overloaded")
		return nil
	}
	e.stored()
	member, now := membership{e.here.chat, e.from.ID}, e.clock.Now()
	if told, ok := e.toldBusy.Peek(member); ok && now.Sub(told) >= busyInterval {
		e.toldBusy.Remove(member)
	}
	if told, _ := e.toldBusy.ContainsOrAdd(member, now); told {
		return nil
	}
	d := e.whisperDraft(e.words("refusal.overloaded"))
	d.member = 0 // their share is likely to be spent
	return e.whisper(d)
}

func (e *exchange) printer() text.Printer { return text.For(e.core.LanguageOf(e.request)).On(Name) }

// words returns a message from the catalogue.
func (e *exchange) words(key string) chat.Message {
	printer := e.printer()
	return chat.Message{Text: printer.Text(key, nil), Language: printer.Language()}
}

// say whispers a message from the catalogue, without calling the core.
func (e *exchange) say(key string) error { return e.Whisper(e.answering, e.words(key)) }
