package telegram

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// workerWait is how long one of the core's workers is kept waiting. Beyond it, the core is told when to come back.
const workerWait = time.Second

var _ chat.Messenger = (*Platform)(nil)

// Post sends a new message. Telegram has no use for the key.
func (p *Platform) Post(ctx context.Context, channel, _ string, message chat.Message) (string, error) {
	to, err := p.locate(ctx, channel)
	if err != nil {
		return "", err
	}
	id, err := p.send(ctx, draft{Message: message, to: to, maxWait: workerWait})
	if err != nil {
		return "", err
	}
	return id.String(), nil
}

// Direct sends to a user's private chat, which has their id. It works only once they have started the bot.
func (p *Platform) Direct(ctx context.Context, user, key string, message chat.Message) error {
	_, err := p.Post(ctx, user, key, message)
	return err
}

// Edit replaces a message.
func (p *Platform) Edit(ctx context.Context, channel, id string, message chat.Message) error {
	if inline, ok := inlineMessageOf(channel); ok {
		return p.editInline(ctx, inline, draft{Message: message, maxWait: workerWait})
	}
	in, target, err := p.locateMessage(ctx, channel, id)
	if err != nil {
		return err
	}
	if err := p.readBack(ctx, in, target, message); err != nil {
		return err
	}
	return p.edit(ctx, target, draft{Message: message, to: in, maxWait: workerWait})
}

// Delete removes a message, or if that is too old, its buttons.
func (p *Platform) Delete(ctx context.Context, channel, id string) error {
	_, target, err := p.locateMessage(ctx, channel, id)
	if err == nil {
		p.shown.Remove(target)
		_, err = p.paced(ctx, slot{chat: target.chat, kind: deleting}, workerWait, func() (*models.Message, error) {
			return nil, p.api.delete(ctx, target)
		})
	}
	if errors.Is(err, errUndeletable) {
		_, err = p.paced(ctx, slot{chat: target.chat, kind: editing, minor: true}, workerWait, func() (*models.Message, error) {
			return p.api.editKeyboard(ctx, target, nil)
		})
	}
	if errors.Is(err, chat.ErrGone) || errors.Is(err, errUnchanged) || hasMigrated(err) {
		return nil
	}
	return err
}

// OpenThread is never asked for, since no place on Telegram can OpenThreads.
func (*Platform) OpenThread(context.Context, string, string) (string, error) {
	return "", fmt.Errorf("%w: the bot opens no topics", chat.ErrForbidden)
}

// locate returns where one of the core's channels is now.
func (p *Platform) locate(ctx context.Context, channel string) (place, error) {
	select {
	case <-p.serving:
		return p.places.current(channel)
	case <-ctx.Done():
		return place{}, ctx.Err()
	}
}

func (p *Platform) locateMessage(ctx context.Context, channel, id string) (place, messageID, error) {
	in, err := p.locate(ctx, channel)
	target, ok := parseMessageID(id)
	if err == nil && (!ok || target.chat != in.chat) { // it stayed behind when its group became a supergroup
		err = chat.ErrGone
	}
	return in, target, err
}
