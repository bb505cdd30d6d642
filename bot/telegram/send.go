package telegram

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/keyboard"
)

// Telegram's limits, in UTF-16 units once the markup is read.
const (
	maxText    = 4096
	maxCaption = 1024
	maxAlert   = 200
)

// draft is a message, and how it is to be delivered.
type draft struct {
	chat.Message
	to      place
	replyTo int
	only    audience
	// owner, unless zero, is the only user who may press its buttons.
	owner int64
	// member, unless zero, is the one whom it answers, and whose share of a group's budget it takes.
	member int64
	// minor is set on what must leave room for boards.
	minor   bool
	maxWait time.Duration
}

// content is a draft in Telegram's terms.
type content struct {
	file     *chat.Attachment
	html     string
	keyboard *models.InlineKeyboardMarkup
	// overflow is the text that does not fit, and follows in messages of its own.
	overflow richText
}

// fingerprint stands for the parts of a message that are costly to send again.
type fingerprint struct{ file, overflow [sha256.Size]byte }

func (c content) fingerprint() (f fingerprint) {
	if c.file != nil {
		f.file = sha256.Sum256(c.file.Data)
	}
	f.overflow = sha256.Sum256([]byte(c.overflow.plain()))
	return f
}

func (p *Platform) prepare(ctx context.Context, d draft) (content, error) {
	d.Message = keyboard.Shorten(d.Message)
	limit := maxText
	if d.File != nil {
		limit = maxCaption
	}
	words := p.compose(ctx, d.to, d.Message)
	memo := p.memoLink(p.newMemo(d.to, d.Message))
	head, overflow := words.cut(limit - memo.length())
	controls, err := p.newKeyboard(d.Message, d.to, d.owner)
	return content{d.File, head.html() + memo.html(), controls, overflow}, err
}

// send posts a new message, following its group if that has become a supergroup.
func (p *Platform) send(ctx context.Context, d draft) (messageID, error) {
	c, err := p.prepare(ctx, d)
	if err != nil {
		return messageID{}, err
	}
	pinged, _ := strconv.ParseInt(d.Ping, 10, 64)
	nameSent := p.people.name(pinged)
	id, err := p.post(ctx, d, c)
	if moved, ok := errors.AsType[migratedError](err); ok {
		d.to.chat, d.replyTo = moved.to, 0
		id, err = p.post(ctx, d, c)
	}
	if err != nil {
		return messageID{}, p.pausePadIfRefused(ctx, d.to.chat, d.Message, err)
	}
	p.noteShown(id, d.to, c)
	p.sendOverflow(ctx, d, id, c.overflow)
	if nameSent == "" && p.people.name(pinged) != "" {
		_ = p.edit(ctx, id, d) // the message is up, and will do without the name
	}
	return id, nil
}

func (p *Platform) noteShown(id messageID, in place, c content) {
	p.shown.Add(id, c.fingerprint())
	if id.receiver != 0 {
		p.whispered.Add(membership{id.chat, id.receiver}, lastWhisper{in.post, firstButton(c.keyboard)})
	}
}

func (p *Platform) post(ctx context.Context, d draft, c content) (messageID, error) {
	var quote *models.ReplyParameters
	switch id := cmp.Or(d.replyTo, d.to.post); { // only a reply lands among a post's comments
	case d.only.command != 0:
		quote = &models.ReplyParameters{EphemeralMessageID: d.only.command}
	case id != 0:
		quote = &models.ReplyParameters{MessageID: id, AllowSendingWithoutReply: true}
	}
	sent, err := p.paced(ctx, slot{chat: d.to.chat, kind: posting, member: d.member, minor: d.minor}, d.maxWait, func() (*models.Message, error) {
		return p.api.post(ctx, d.to, c, quote, d.only, (d.to.isGroup() || d.Quiet) && d.Ping == "")
	})
	if err != nil {
		return messageID{}, err
	}
	p.learnNames(sent) // Telegram says whom a mention is of
	return idOf(sent), nil
}

// sendOverflow only logs a failure: the message itself is up, and must not be sent again.
func (p *Platform) sendOverflow(ctx context.Context, of draft, after messageID, rest richText) {
	d := draft{to: of.to, replyTo: after.number, maxWait: whisperWait}
	if after.receiver != 0 {
		d.only, d.replyTo = of.only, 0
	}
	for len(rest) > 0 {
		var next richText
		next, rest = rest.cut(maxText)
		if _, err := p.post(ctx, d, content{html: next.html()}); err != nil {
			p.log.Warn("the end of a long message was not delivered", "chat", d.to.chat, "error", err)
			return
		}
	}
}

// edit replaces a message. Its file is uploaded only if it is not known to be there already.
func (p *Platform) edit(ctx context.Context, id messageID, d draft) error {
	c, err := p.prepare(ctx, d)
	if err != nil {
		return err
	}
	attempt := func(call func(context.Context, messageID, content) (*models.Message, error)) error {
		_, err := p.paced(ctx, slot{chat: id.chat, kind: editing, member: d.member}, d.maxWait, func() (*models.Message, error) { return call(ctx, id, c) })
		return err
	}
	after := c.fingerprint()
	before, _ := p.shown.Get(id)
	p.shown.Remove(id) // an edit that fails may have taken effect
	switch {
	case c.file == nil:
		// Words such as "Played." can stand under the old picture. A text board cannot.
		err = attempt(p.api.editText)
		if errors.Is(err, errHasFile) && !hasFileOrBlock(d.Message) {
			err = attempt(p.api.editCaption)
		}
	case before.file == after.file:
		err = attempt(p.api.editCaption)
	default:
		err = attempt(p.api.editMedia)
	}
	switch {
	case hasMigrated(err):
		return fmt.Errorf("%w: %w", chat.ErrGone, err)
	case err != nil && !errors.Is(err, errUnchanged):
		return p.pausePadIfRefused(ctx, d.to.chat, d.Message, err)
	}
	p.noteShown(id, d.to, c)
	if before.overflow != after.overflow {
		p.sendOverflow(ctx, d, id, c.overflow)
	}
	return nil
}

// paced makes a call within the flood limits, and learns from what Telegram refuses.
// It waits no longer than maxWait in all; then it returns a chat.RateLimitError.
func (p *Platform) paced(ctx context.Context, c slot, maxWait time.Duration, call func() (*models.Message, error)) (*models.Message, error) {
	for deadline := time.Now().Add(maxWait); ; {
		if err := p.pacer.await(ctx, c, deadline); err != nil {
			return nil, err
		}
		message, err := call()
		if moved, ok := errors.AsType[migratedError](err); ok {
			if err := p.places.migrate(c.chat, moved.to); err != nil {
				return nil, err
			}
		}
		if errors.Is(err, errPageAddress) && !p.refusesPages.Swap(true) {
			p.log.Warn("Telegram refuses web.url for a Mini App, so Open gives a link until the bot is restarted. It must be a public HTTPS address", "error", err)
		}
		limit, limited := errors.AsType[chat.RateLimitError](err)
		if !limited {
			return message, err
		}
		p.pacer.block(c, limit.Wait)
	}
}

func hasMigrated(err error) bool { return errors.As(err, new(migratedError)) }
