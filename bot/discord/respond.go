package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"gomokubot/bot/discord/internal/rest"
)

// responseType is Discord's number for a kind of first response.
type responseType int

const (
	pongResponse            responseType = 1
	messageResponse         responseType = 4
	deferredMessageResponse responseType = 5
	deferredUpdateResponse  responseType = 6
	updateResponse          responseType = 7
	completionResponse      responseType = 8
	modalResponse           responseType = 9
)

// errInDoubt means that an interaction has its first response, but perhaps not the one that was
// just sent: an earlier run of the bot may have had the same interaction.
var errInDoubt = errors.New("the first response may be an earlier one")

// callback makes the call for a first response.
func (i *interaction) callback(kind responseType, data any) rest.Call {
	m, _ := data.(message)
	return rest.Call{
		What: "respond", Method: http.MethodPost, Path: "/interactions/" + i.ID + "/" + i.Token + "/callback", Token: i.Token, File: m.file,
		Body: struct {
			Type responseType `json:"type"`
			Data any          `json:"data,omitempty"`
		}{kind, data},
	}
}

// respond sends the first response. Discord takes only one, so a retry is safe.
// With errInDoubt it returns the original message, and the stage goes by that.
func (r *reply) respond(ctx context.Context, c rest.Call, next stage, result any) (sentMessage, error) {
	err := r.do(ctx, c, result)
	if err == nil {
		r.responded(next)
	}
	if !rest.MayHaveWorked(err) {
		return sentMessage{}, err
	}
	r.stage = unknown
	found, unread := r.settle(ctx)
	if r.stage == unanswered {
		return found, err
	}
	r.dead = false
	return found, cmp.Or(unread, errInDoubt)
}

func (r *reply) responded(next stage) {
	r.stage = next
	r.interaction.onResponse()
	if next == clicked {
		r.remember(r.interaction.clicked(), original)
	}
}

// settle reads the original message if the stage is unknown. Until that has worked, the token is not used.
func (r *reply) settle(ctx context.Context) (sentMessage, error) {
	if r.stage != unknown {
		return sentMessage{}, nil
	}
	found, err := r.readOriginal(ctx)
	switch {
	case rest.IsDeadToken(err):
		r.stage = unanswered
	case rest.Code(err) == rest.CodeUnknownMessage: // It has been deleted, but the token still takes follow-ups.
		r.responded(answered)
	case err != nil:
		return found, err
	case found.ID == r.interaction.Message.ID:
		r.responded(clicked)
	case found.Flags&loadingFlag != 0:
		r.responded(thinking)
	default:
		r.responded(answered)
	}
	return found, nil
}

// readOriginal does not take a refusal for the token's end, since a token has no webhook until its first response.
func (r *reply) readOriginal(ctx context.Context) (found sentMessage, err error) {
	if err = r.platform.rest.Do(ctx, r.onOriginal("find a reply", http.MethodGet), &found); err == nil && found.ID == "" {
		err = errNoID
	}
	return found, err
}

// answeredBefore reports whether a retry found that the interaction had been answered.
func answeredBefore(err error) bool {
	return rest.MayHaveWorked(err) && rest.Code(err) == rest.CodeAlreadyAnswered
}

// acknowledge responds in a way that leaves every answer open. A placeholder's
// visibility cannot change, so a command's is private.
func (r *reply) acknowledge(ctx context.Context) error {
	c, next := r.interaction.callback(deferredUpdateResponse, nil), clicked
	if r.interaction.Type == commandInteraction {
		c, next = r.interaction.callback(deferredMessageResponse, map[string]int{"flags": ephemeralFlag}), thinking
	}
	if _, err := r.respond(ctx, c, next, nil); !errors.Is(err, errInDoubt) {
		return err
	}
	return nil
}

// respondWith makes a new message as the first response. Its id may be missing.
func (r *reply) respondWith(ctx context.Context, m message) (sentMessage, error) {
	c := r.interaction.callback(messageResponse, m)
	c.Path += "?with_response=true"
	var result struct {
		Interaction struct {
			Ephemeral bool `json:"response_message_ephemeral"`
		} `json:"interaction"`
		Resource struct {
			Message reference `json:"message"`
		} `json:"resource"`
	}
	sent, err := r.respond(ctx, c, answered, &result)
	switch {
	case err == nil:
		if sent.ID = result.Resource.Message.ID; result.Interaction.Ephemeral {
			sent.Flags = ephemeralFlag
		}
	case !errors.Is(err, errInDoubt), r.stage == thinking && !m.private:
		return sentMessage{}, err
	case r.stage == thinking:
		sent.ID, err = r.whisper(ctx, m)
		return sent, err
	case r.stage == clicked || sent.ID == "" || !r.couldBe(sent, m):
		return r.send(ctx, m)
	default:
		// An earlier run's message may show an earlier state. It is far more often this run's, so it counts even if this fails.
		_, _ = r.editOriginal(ctx, m)
	}
	r.rememberSent(m, sent.ID, original)
	return sent, nil
}

// couldBe reports whether those who see a message are those who would see m. Discord may hide the
// posts of a user's own app. That is far likelier than an earlier run's whisper, which looks the same.
func (r *reply) couldBe(found sentMessage, m message) bool {
	return found.isEphemeral() == m.private || found.isEphemeral() && r.interaction.answersOnly()
}
