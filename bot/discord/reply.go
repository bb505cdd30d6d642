package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

// original names the message that an interaction's first response made or updated.
const original = "@original"

// filler stands in a placeholder for the moment until the public answer is up.
var filler = chat.Message{Text: chat.Text{{Value: "…"}}}

// errNotPublic means that a post filled a private placeholder of which the bot did not know.
var errNotPublic = errors.New("the answer came out private")

// stage is what an interaction's original message is.
type stage uint8

const (
	unanswered stage = iota
	answered         // a message that the Core sent
	thinking         // the private placeholder of a deferred command
	filled           // that placeholder, showing the filler
	clicked          // the message whose control was used
	unknown          // still to be read, after a response that was in doubt
	finished
)

// reply answers one interaction. Its lock orders the Core's calls with the deferral.
type reply struct {
	platform    *Platform
	interaction *interaction
	webhook     *webhook
	expires     time.Time

	mu    sync.Mutex
	stage stage
	// dead is set once Discord has refused the token.
	dead bool
	// pickShows is set while the user's menu still shows the pick that began the interaction.
	pickShows   bool
	lastWhisper string
	// hiddenPost is the latest Post, if Discord has made that ephemeral.
	hiddenPost string
}

func newReply(p *Platform, i *interaction) *reply {
	p.learnChannel(i)
	p.learnNames(i)
	if i.Message.Flags&v2Flag != 0 {
		p.layouts.Add(i.Message.ID, staysV2)
	}
	return &reply{
		platform: p, interaction: i, expires: p.options.Clock.Now().Add(p.timings.tokenLife), pickShows: len(i.Data.Values) > 0,
		webhook: &webhook{path: "/webhooks/" + p.app.ID + "/" + i.Token, token: i.Token, limited: i.answersOnly()},
	}
}

// Whisper implements chat.Reply.
func (r *reply) Whisper(ctx context.Context, from chat.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, err := r.settle(ctx)
	if err == nil {
		err = r.resetMenu(ctx)
	}
	if err == nil {
		r.lastWhisper, err = r.platform.create(r.interaction.channel(), from, func(m message) (string, error) { return r.whisper(ctx, m) })
	}
	return err
}

func (r *reply) whisper(ctx context.Context, m message) (string, error) {
	m.private = true
	if r.stage == thinking || r.stage == filled {
		id, err := r.editOriginal(ctx, m)
		if err == nil {
			r.stage = answered
			r.rememberSent(m, id, original)
		}
		return id, err
	}
	m.Flags |= ephemeralFlag
	sent, err := r.send(ctx, m)
	if err == nil && sent.ID == "" && m.hasControls {
		sent, _ = r.readOriginal(ctx) // The whisper shows all the same, and a click on it will name it.
		r.rememberSent(m, sent.ID, original)
	}
	return sent.ID, err
}

// Post implements chat.Reply.
func (r *reply) Post(ctx context.Context, from chat.Message) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, err := r.settle(ctx); err != nil {
		return "", err
	}
	if r.stage == thinking {
		// A follow-up would only fill the placeholder: privately, and with no ping.
		if _, err := r.editOriginal(ctx, r.platform.classicMessage(filler)); err != nil {
			return "", err
		}
		r.stage = filled
	}
	return r.platform.create(r.interaction.channel(), from, func(m message) (string, error) {
		sent, err := r.send(ctx, m)
		if err == nil && sent.ID == "" {
			sent, err = r.readOriginal(ctx)
			r.rememberSent(m, sent.ID, original)
		}
		switch r.hiddenPost = ""; {
		case !sent.isEphemeral():
		case r.interaction.answersOnly():
			r.hiddenPost = sent.ID
		default:
			return "", errNotPublic
		}
		return sent.ID, err
	})
}

// Update implements chat.Reply.
func (r *reply) Update(ctx context.Context, from chat.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.interaction.isFromMessage() {
		return chat.ErrGone
	}
	if _, err := r.settle(ctx); err != nil {
		return err
	}
	err := r.platform.replace(r.interaction.clicked(), from, func(m message) error { return r.update(ctx, m) })
	if err == nil {
		r.pickShows = false
	}
	return err
}

func (r *reply) update(ctx context.Context, m message) error {
	switch i := r.interaction; r.stage {
	case unanswered:
		if _, err := r.respond(ctx, i.callback(updateResponse, m), clicked, nil); !errors.Is(err, errInDoubt) {
			return err
		}
		return r.update(ctx, m) // An edit can be repeated.
	case clicked:
		_, err := r.editOriginal(ctx, m)
		return err
	default: // The first response was a new message, so this token does not reach the clicked one.
		if i.answersOnly() {
			return r.platform.changeAnswer(ctx, i.Message.ID, editCall(m))
		}
		return r.platform.change(ctx, i.channel(), i.Message.ID, editCall(m))
	}
}

// deferResponse defers the interaction, unless it has had its first response.
func (r *reply) deferResponse(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage != unanswered || r.dead {
		return nil
	}
	return r.acknowledge(ctx)
}

func (r *reply) isDead() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.dead
}

// finish leaves no placeholder behind, and no click unanswered.
func (r *reply) finish(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, err := r.settle(ctx)
	switch {
	case r.stage == thinking, r.stage == filled:
		err = r.do(ctx, r.onOriginal("delete a placeholder", http.MethodDelete), nil)
	case r.stage == unanswered && r.interaction.isFromMessage():
		err = r.acknowledge(ctx)
	}
	r.stage = finished
	if errors.Is(err, chat.ErrGone) {
		return nil
	}
	return err
}

// send makes a new message. The id may be missing if that was the first response.
func (r *reply) send(ctx context.Context, m message) (sentMessage, error) {
	if err := r.reachClicked(ctx); err != nil {
		return sentMessage{}, err
	}
	if r.stage != unanswered {
		sent, err := r.webhook.followUp(ctx, r.do, m)
		r.rememberSent(m, sent.ID, sent.ID)
		return sent, err
	}
	return r.respondWith(ctx, m)
}

func (r *reply) editOriginal(ctx context.Context, m message) (string, error) {
	c := r.onOriginal("edit a reply", http.MethodPatch)
	c.Body, c.File = m, m.file
	var edited reference
	err := r.do(ctx, c, &edited)
	return edited.ID, err
}

// do makes a call with the interaction's token. Discord punishes the use of one that it has refused.
func (r *reply) do(ctx context.Context, c rest.Call, result any) error {
	p, server := r.platform, r.interaction.GuildID
	// A token can run out during its request, as when the machine sleeps.
	if r.dead || r.webhook.limited && !p.options.Clock.Now().Before(r.expires) {
		return chat.ErrGone
	}
	if c.File != nil && p.uploadsPaused(server) {
		return chat.ErrNoFiles
	}
	err := p.rest.Do(ctx, c, result)
	switch code := rest.Code(err); {
	case code == rest.CodeUploadsLimited:
		p.pauseUploads(server)
	case code == rest.CodeAlreadyAnswered:
		if !rest.MayHaveWorked(err) {
			p.log.Warn("an interaction was already answered: is a second bot running with this token?", "id", r.interaction.ID)
		}
		r.dead = true
	case rest.IsDeadToken(err):
		r.dead = true
	}
	return err
}

// rememberSent skips a whisper without controls, which nothing will ever change.
func (r *reply) rememberSent(m message, id, name string) {
	if !m.private || m.hasControls {
		r.remember(target{r.interaction.channel(), id, m.private}, name)
	}
}

// remember lets the Messenger reach a message, which the webhook knows by name.
func (r *reply) remember(t target, name string) {
	if t.id != "" {
		r.platform.keepWebhook(webhookMessage{webhook: r.webhook, name: name, expires: r.expires, target: t})
	}
}

func (r *reply) onOriginal(what, method string) rest.Call {
	return rest.Call{What: what, Method: method, Path: r.webhook.path + "/messages/" + original, Token: r.interaction.Token}
}
