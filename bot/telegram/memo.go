package telegram

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// memo is what one of the bot's messages in a group tells the bot when it comes back with a press
// or a reply. The bot stores no names, and may not be able to look them up after a restart. A mention
// would carry one, but it notifies; so a memo is the fragment of a link, on an invisible last character.
type memo struct {
	// names are those that the message shows, by id.
	names map[int64]string
	// post is the one that the message is a comment on, if any.
	post int
}

const (
	wordJoiner = "\u2060"
	// maxMemoNames is enough for any board, and keeps the link short.
	maxMemoNames = 4
)

// newMemo returns the one for a message. Only one with controls needs names.
func (p *Platform) newMemo(to place, message chat.Message) memo {
	m := memo{names: map[int64]string{}, post: to.post}
	if !to.isGroup() || !hasControls(message) {
		return m
	}
	for _, id := range mentionedIn(message) {
		if name := p.people.name(id); name != "" && len(m.names) < maxMemoNames {
			m.names[id] = name
		}
	}
	return m
}

func (p *Platform) memoAddress() string { return "https://t.me/" + p.self.Username + "#" }

// memoLink returns the text that carries a memo. An empty memo needs none.
func (p *Platform) memoLink(m memo) page {
	values := url.Values{}
	for id, name := range m.names {
		values.Set(formatID(id), name)
	}
	if m.post != 0 {
		values.Set("post", strconv.Itoa(m.post))
	}
	if len(values) == 0 {
		return nil
	}
	return page{{wordJoiner, "a", ` href="` + escaper.Replace(p.memoAddress()+values.Encode()) + `"`}}
}

// memoOf reads a message's memo. Anyone can write such a link, so only the bot's own count.
func (p *Platform) memoOf(message *models.Message) memo {
	m := memo{names: map[int64]string{}}
	if !p.isOwn(message) {
		return m
	}
	for _, entity := range slices.Concat(message.Entities, message.CaptionEntities) {
		fragment, ok := strings.CutPrefix(entity.URL, p.memoAddress())
		if !ok {
			continue
		}
		values, _ := url.ParseQuery(fragment) // what can be read is still of use
		m.post, _ = strconv.Atoi(values.Get("post"))
		for key := range values {
			if id, err := strconv.ParseInt(key, 10, 64); err == nil {
				m.names[id] = values.Get(key)
			}
		}
	}
	return m
}

// learnNames takes all that a message tells of people, and the one that it replies to.
func (p *Platform) learnNames(m *models.Message) {
	if m.ReplyToMessage != nil {
		p.learnNames(m.ReplyToMessage)
	}
	if m.From != nil {
		p.people.meet(m.From)
	}
	for _, entity := range slices.Concat(m.Entities, m.CaptionEntities) {
		if entity.User != nil {
			p.people.meet(entity.User)
		}
	}
	for id, name := range p.memoOf(m).names {
		p.people.recall(id, name)
	}
}

// readBack fetches a message's memo before an edit that lacks a name would overwrite it, as after a restart.
// Telegram returns a message only to an edit that changes it, so a button's label gets an invisible character.
// A failure other than a flood limit is left for the edit itself to meet.
func (p *Platform) readBack(ctx context.Context, in place, id messageID, next chat.Message) error {
	if !in.isGroup() || p.shown.Contains(id) {
		return nil
	}
	users := mentionedIn(next)
	p.people.seek(ctx, in.chat, users)
	if !slices.ContainsFunc(users, func(user int64) bool { return p.people.name(user) == "" }) {
		return nil
	}
	markup, err := newKeyboard(next, 0)
	if err != nil {
		return err
	}
	if keyboard, ok := markup.(models.InlineKeyboardMarkup); ok {
		keyboard.InlineKeyboard[0][0].Text += wordJoiner
	}
	err = p.paced(ctx, claim{chat: id.chat, deed: editing}, workerPatience, func(ctx context.Context) error {
		old, err := p.api.bot.EditMessageReplyMarkup(ctx, &tg.EditMessageReplyMarkupParams{ChatID: id.chat, MessageID: id.number, ReplyMarkup: markup})
		if err == nil {
			p.learnNames(old)
		}
		return err
	})
	if _, limited := errors.AsType[chat.RateLimitError](err); limited {
		return err
	}
	return nil
}
