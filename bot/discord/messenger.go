package discord

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

const maxNonce = 25

// webhookMessage reaches a message through the interaction that made or updated
// it. That needs no access to the channel, and is exempt from the global limit.
type webhookMessage struct {
	*webhook
	// name is the webhook's for the message: its id, or original.
	name    string
	expires time.Time
	target
}

// Post implements chat.Messenger. Discord remembers a key for a few minutes.
func (p *Platform) Post(ctx context.Context, channel, key string, from chat.Message) (string, error) {
	if key == "" {
		key = rand.Text()[:maxNonce] // Retries need one all the same.
	}
	return p.create(channel, from, func(m message) (string, error) {
		m.Nonce, m.EnforceNonce = key, true
		return fetchID(ctx, p.rest.Do, rest.Call{What: "post a message", Method: http.MethodPost, Path: "/channels/" + channel + "/messages", Body: m, File: m.file})
	})
}

var (
	_ chat.KeyKeeper = (*Platform)(nil)
	_ chat.Queuer    = (*Platform)(nil)
)

// Queue implements chat.Queuer.
func (p *Platform) Queue(ctx context.Context) context.Context { return p.rest.Queue(ctx) }

// KeyLife implements chat.KeyKeeper. It is the least that Discord's "a few minutes" can mean.
func (*Platform) KeyLife() time.Duration { return 2 * time.Minute }

// Edit implements chat.Messenger.
func (p *Platform) Edit(ctx context.Context, channel, id string, from chat.Message) error {
	return p.replace(target{channel: channel, id: id}, from, func(m message) error { return p.change(ctx, channel, id, editCall(m)) })
}

func editCall(m message) rest.Call {
	return rest.Call{What: "edit a message", Method: http.MethodPatch, Body: m, File: m.file}
}

var deleteCall = rest.Call{What: "delete a message", Method: http.MethodDelete}

// Delete implements chat.Messenger.
func (p *Platform) Delete(ctx context.Context, channel, id string) error {
	err := p.change(ctx, channel, id, deleteCall)
	switch rest.Code(err) {
	case rest.CodeUnknownMessage, rest.CodeUnknownChannel, rest.CodeUnknownServer:
		err = nil
	}
	if err == nil {
		p.webhooks.Remove(id)
		p.layouts.Remove(id)
	}
	return err
}

// change aims a call at a message: through its webhook while that lives, or else through its channel.
func (p *Platform) change(ctx context.Context, channel, id string, c rest.Call) error {
	if hook, ok := p.liveWebhook(id); ok {
		if err := p.throughWebhook(ctx, hook, c); !rest.IsDeadToken(err) {
			return err
		}
	}
	c.Path = "/channels/" + channel + "/messages/" + id
	return p.rest.Do(ctx, c, nil)
}

// keepWebhook also lets go of the tokens that have run out.
func (p *Platform) keepWebhook(hook webhookMessage) {
	p.keeping.Lock()
	defer p.keeping.Unlock()
	p.webhooks.Add(hook.id, hook)
	now := p.options.Clock.Now()
	remote.DropExpired(p.webhooks, func(old webhookMessage) bool { return now.After(old.expires) })
}

func (p *Platform) liveWebhook(id string) (webhookMessage, bool) {
	hook, ok := p.webhooks.Get(id)
	return hook, ok && p.options.Clock.Now().Before(hook.expires)
}

func (p *Platform) throughWebhook(ctx context.Context, hook webhookMessage, c rest.Call) error {
	c.Path, c.Token = hook.path+"/messages/"+hook.name, hook.token
	err := p.rest.Do(ctx, c, nil)
	if rest.IsDeadToken(err) {
		p.webhooks.Remove(hook.id)
	}
	return err
}
