package discord

import (
	"context"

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
	if !p.reachesWhisper(id) {
		return chat.ErrGone
	}
	return p.EditAnswer(ctx, id, from)
}

// DeleteWhisper implements chat.WhisperEditor.
func (p *Platform) DeleteWhisper(ctx context.Context, id string) error {
	if !p.reachesWhisper(id) {
		return nil
	}
	return p.DeleteAnswer(ctx, id)
}

func (p *Platform) reachesWhisper(id string) bool {
	hook, ok := p.liveWebhook(id)
	return ok && hook.private
}
