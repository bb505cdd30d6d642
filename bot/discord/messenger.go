package discord

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"gomokubot/bot/discord/internal/rest"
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
	return fetchID(ctx, p.rest.Do, rest.Call{What: "post a message", Method: http.MethodPost, Path: "/channels/" + channel + "/messages", Body: m, File: m.file})
}

// Edit implements chat.Messenger.
func (p *Platform) Edit(ctx context.Context, channel, id string, from chat.Message) error {
	m := p.newMessage(from)
	return p.change(ctx, channel, id, rest.Call{What: "edit a message", Method: http.MethodPatch, Body: m, File: m.file})
}

// Delete implements chat.Messenger.
func (p *Platform) Delete(ctx context.Context, channel, id string) error {
	err := p.change(ctx, channel, id, rest.Call{What: "delete a message", Method: http.MethodDelete})
	switch rest.Code(err) {
	case rest.CodeUnknownMessage, rest.CodeUnknownChannel, rest.CodeUnknownServer:
		err = nil
	}
	if err == nil {
		p.webhooks.Remove(id)
	}
	return err
}

// change aims a call at a message: through its webhook while that lives, or else through its channel.
func (p *Platform) change(ctx context.Context, channel, id string, c rest.Call) error {
	if hook, ok := p.webhooks.Get(id); ok && time.Now().Before(hook.expires) {
		c.Path, c.Token = hook.path, hook.token
		err := p.rest.Do(ctx, c, nil)
		if !rest.IsDeadToken(err) {
			return err
		}
		p.webhooks.Remove(id)
	}
	c.Path, c.Token = "/channels/"+channel+"/messages/"+id, ""
	return p.rest.Do(ctx, c, nil)
}
