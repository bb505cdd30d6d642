package discord

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

var (
	_ chat.Answerer = (*Platform)(nil)
	_ chat.Hider    = (*reply)(nil)
)

// mostFollowUps is how many an interaction has where the application is only a user's.
const mostFollowUps = 5

// webhook is the way to add messages to an interaction. Its reply and the Messenger share it.
type webhook struct {
	path, token string
	// limited is set if used, the count of its follow-ups, may not pass mostFollowUps.
	limited bool
	used    atomic.Int32
}

// followUp has no nonce, so one that may have arrived is not sent again.
func (w *webhook) followUp(ctx context.Context, do doFunc, m message) (sent sentMessage, err error) {
	if w.limited && w.used.Add(1) > mostFollowUps {
		return sent, chat.ErrGone
	}
	err = do(ctx, rest.Call{What: "follow up", Method: http.MethodPost, Path: w.path, Token: w.token, Body: m, File: m.file, Once: true}, &sent)
	switch {
	case err == nil && sent.ID == "":
		err = errNoID
	case err != nil && w.limited && !rest.MayHaveWorked(err):
		w.used.Add(-1)
	}
	return sent, err
}

// sentMessage is what the bot reads of a message that it has made.
type sentMessage struct {
	ID    string `json:"id"`
	Flags int    `json:"flags"`
}

func (m sentMessage) isEphemeral() bool { return m.Flags&ephemeralFlag != 0 }

// FollowUp implements chat.Answerer, with the token that last reached the other message.
func (p *Platform) FollowUp(ctx context.Context, after string, from chat.Message) (string, error) {
	hook, ok := p.liveWebhook(after)
	if !ok {
		return "", chat.ErrGone
	}
	return p.create(hook.channel, from, func(m message) (string, error) {
		sent, err := hook.followUp(ctx, p.rest.Do, m)
		if rest.IsDeadToken(err) {
			p.webhooks.Remove(after)
		}
		if err != nil {
			return "", err
		}
		p.keepWebhook(webhookMessage{webhook: hook.webhook, name: sent.ID, expires: hook.expires, target: target{channel: hook.channel, id: sent.ID}})
		if sent.isEphemeral() { // The token is that of someone who may not use apps in public here.
			hook.used.Store(mostFollowUps)
			_ = p.DeleteAnswer(ctx, sent.ID) // A copy that stays does no harm.
			return "", chat.ErrGone
		}
		return sent.ID, nil
	})
}

// EditAnswer implements chat.Answerer.
func (p *Platform) EditAnswer(ctx context.Context, id string, from chat.Message) error {
	hook, ok := p.liveWebhook(id)
	if !ok {
		return chat.ErrGone
	}
	return p.replace(hook.target, from, func(m message) error { return p.changeAnswer(ctx, id, editCall(m)) })
}

// DeleteAnswer implements chat.Answerer.
func (p *Platform) DeleteAnswer(ctx context.Context, id string) error {
	err := p.changeAnswer(ctx, id, deleteCall)
	if err != nil && !errors.Is(err, chat.ErrGone) && rest.Code(err) != rest.CodeUnknownChannel {
		return err
	}
	p.webhooks.Remove(id)
	return nil
}

// changeAnswer is change without the channel's route.
func (p *Platform) changeAnswer(ctx context.Context, id string, c rest.Call) error {
	hook, ok := p.liveWebhook(id)
	if !ok {
		return chat.ErrGone
	}
	return p.throughWebhook(ctx, hook, c)
}

// reachClicked comes before a new message, where only tokens reach messages. Had that been the
// first response, the token would not reach the clicked board, to edit it or to take it down.
func (r *reply) reachClicked(ctx context.Context) error {
	if i := r.interaction; r.stage != unanswered || !i.answersOnly() || !i.isFromMessage() {
		return nil
	}
	return r.acknowledge(ctx)
}

// HiddenPost implements chat.Hider.
func (r *reply) HiddenPost() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hiddenPost
}
