package telegram

import (
	"context"
	"errors"
	"fmt"
	"time"

	tg "github.com/go-telegram/bot"

	"gomokubot/bot/internal/chat"
)

// workerPatience is how long one of the core's workers is kept waiting. Beyond it, the core is told when to come back.
const workerPatience = time.Second

var _ chat.Messenger = (*Platform)(nil)

// Post sends a new message. Telegram has no use for the key.
func (p *Platform) Post(ctx context.Context, channel, _ string, message chat.Message) (string, error) {
	to, err := p.locate(ctx, channel)
	if err != nil {
		return "", err
	}
	return p.send(ctx, draft{Message: message, to: to, patience: workerPatience})
}

// Direct sends to a user's private chat, which has their id. It works only once they have started the bot.
func (p *Platform) Direct(ctx context.Context, user, key string, message chat.Message) error {
	_, err := p.Post(ctx, user, key, message)
	return err
}

// Edit replaces a message.
func (p *Platform) Edit(ctx context.Context, channel, id string, message chat.Message) error {
	in, target, err := p.locateMessage(ctx, channel, id)
	if err != nil {
		return err
	}
	if err := p.readBack(ctx, in, target, message); err != nil {
		return err
	}
	return p.edit(ctx, target, draft{Message: message, to: in, patience: workerPatience})
}

// Delete removes a message, or if that is too old, its buttons.
func (p *Platform) Delete(ctx context.Context, channel, id string) error {
	_, target, err := p.locateMessage(ctx, channel, id)
	if err == nil {
		p.shown.Remove(target)
		err = p.paced(ctx, claim{chat: target.chat, deed: deleting}, workerPatience, func(ctx context.Context) error {
			_, err := p.api.bot.DeleteMessage(ctx, &tg.DeleteMessageParams{ChatID: target.chat, MessageID: target.number})
			return err
		})
	}
	if errors.Is(err, errUndeletable) {
		err = p.paced(ctx, claim{chat: target.chat, deed: editing, minor: true}, workerPatience, func(ctx context.Context) error {
			_, err := p.api.bot.EditMessageReplyMarkup(ctx, &tg.EditMessageReplyMarkupParams{ChatID: target.chat, MessageID: target.number})
			return err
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
