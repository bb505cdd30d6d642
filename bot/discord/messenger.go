package discord

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"gomokubot/bot/internal/chat"
)

const maxNonce = 25

// webhookMessage reaches a message through the interaction that made or updated
// it. That needs no access to the channel, and is exempt from the global limit.
type webhookMessage struct {
	path, token string
	expires     time.Time
}

// Post implements chat.Messenger. Discord remembers a key for a few minutes.
func (p *Platform) Post(ctx context.Context, channel, key string, from chat.Message) (string, error) {
	if key == "" {
		key = rand.Text()[:maxNonce] // Retries need one all the same.
	}
	m := p.newMessage(from)
	m.Nonce, m.EnforceNonce = key, true
	var made reference
	err := p.rest.do(ctx, call{
		what: "post a message", method: http.MethodPost, path: "/channels/" + channel + "/messages", body: m, file: m.file,
	}, &made)
	return made.required(err)
}

// Edit implements chat.Messenger.
func (p *Platform) Edit(ctx context.Context, channel, id string, from chat.Message) error {
	m := p.newMessage(from)
	return p.change(ctx, channel, id, call{what: "edit a message", method: http.MethodPatch, body: m, file: m.file})
}

// Delete implements chat.Messenger.
func (p *Platform) Delete(ctx context.Context, channel, id string) error {
	err := p.change(ctx, channel, id, call{what: "delete a message", method: http.MethodDelete})
	switch codeOf(err) {
	case discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild:
		err = nil
	}
	if err == nil {
		p.webhooks.delete(id)
	}
	return err
}

// change aims a call at a message: through its webhook while that lives, or else through its channel.
func (p *Platform) change(ctx context.Context, channel, id string, c call) error {
	if hook, ok := p.webhooks.get(id); ok && time.Now().Before(hook.expires) {
		c.path, c.token = hook.path, hook.token
		err := p.rest.do(ctx, c, nil)
		if code := codeOf(err); code != discordgo.ErrCodeUnknownWebhook && code != discordgo.ErrCodeInvalidWebhookTokenProvided {
			return err
		}
		p.webhooks.delete(id) // Discord punishes further calls to a dead webhook.
	}
	c.path, c.token = "/channels/"+channel+"/messages/"+id, ""
	return p.rest.do(ctx, c, nil)
}
