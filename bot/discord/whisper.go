package discord

import (
	"context"
	"errors"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

var (
	_ chat.WhisperNamer  = (*reply)(nil)
	_ chat.WhisperEditor = (*Platform)(nil)
)

// LastWhisper implements chat.WhisperNamer.
func (r *reply) LastWhisper() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.lastWhisper
}

// EditWhisper implements chat.WhisperEditor. Only an interaction's token reaches an ephemeral message.
func (p *Platform) EditWhisper(ctx context.Context, id string, from chat.Message) error {
	hook, ok := p.liveWebhook(id)
	if !ok || !hook.private {
		return chat.ErrGone
	}
	return p.replace(hook.target, from, func(m message) error { return p.throughWebhook(ctx, hook, editCall(m)) })
}

// DeleteWhisper implements chat.WhisperEditor.
func (p *Platform) DeleteWhisper(ctx context.Context, id string) error {
	hook, ok := p.liveWebhook(id)
	if !ok || !hook.private {
		return nil
	}
	err := p.throughWebhook(ctx, hook, deleteCall)
	if err != nil && !errors.Is(err, chat.ErrGone) && rest.Code(err) != rest.CodeUnknownChannel {
		return err
	}
	p.webhooks.Remove(id)
	return nil
}
