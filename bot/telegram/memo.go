package telegram

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// memo is what one of the bot's messages in a group tells the bot when it comes back with a press
// or a reply. The bot stores no names, and may not be able to look them up after a restart. A mention
// would carry one, but it notifies; so a memo is the fragment of a link, on an invisible last character.
type memo struct {
	// names are those that the message shows, by id.
	names map[int64]string
	// post is the channel's post that the message is a comment on, if any.
	post int
}

const (
	wordJoiner = "\u2060"
	// maxMemoNames is enough for any board, and keeps the link short.
	maxMemoNames = 4
)

// newMemo returns the memo for a message. Only a message with controls needs names.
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

func (p *Platform) memoAddress() string { return p.address() + "#" }

// memoLink returns the text that carries a memo. An empty memo needs none.
func (p *Platform) memoLink(m memo) richText {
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
	return richText{{wordJoiner, "a", ` href="` + escaper.Replace(p.memoAddress()+values.Encode()) + `"`}}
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
		p.people.remember(m.From)
	}
	for _, entity := range slices.Concat(m.Entities, m.CaptionEntities) {
		if entity.User != nil {
			p.people.remember(entity.User)
		}
	}
	for id, name := range p.memoOf(m).names {
		p.people.rememberOldName(id, name)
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
	p.people.lookUpAll(ctx, in.chat, users)
	if !slices.ContainsFunc(users, func(user int64) bool { return p.people.name(user) == "" }) {
		return nil
	}
	keyboard, err := p.newKeyboard(next, in, 0)
	if err != nil {
		return err
	}
	if keyboard != nil {
		keyboard.InlineKeyboard[0][0].Text += wordJoiner
	}
	old, err := p.paced(ctx, slot{chat: id.chat, kind: editing}, workerWait, func() (*models.Message, error) { return p.api.editKeyboard(ctx, id, keyboard) })
	if chat.IsRateLimit(err) {
		return err
	}
	if err == nil {
		p.learnNames(old)
	}
	return nil
}
