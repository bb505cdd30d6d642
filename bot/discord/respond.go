package discord

import (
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
// With errInDoubt it returns the original message, if that can be read, and the stage goes by that.
func (r *reply) respond(ctx context.Context, c rest.Call, next stage, result any) (found sentMessage, err error) {
	if err = r.do(ctx, c, result); rest.MayHaveWorked(err) {
		// The original message exists only if some response arrived.
		if found, _ = r.readOriginal(ctx); found.ID == "" && !answeredBefore(err) {
			return found, err
		}
		err, r.dead, next = errInDoubt, false, r.stageOf(found, next)
	} else if err != nil {
		return found, err
	}
	r.stage = next
	r.interaction.onResponse()
	if next == clicked {
		r.remember(r.interaction.clicked(), original)
	}
	return found, err
}

// stageOf says what an original message is. One that is unknown counts as an answer, which nothing edits or deletes.
func (r *reply) stageOf(found sentMessage, intended stage) stage {
	switch {
	case found.ID != "" && found.ID == r.interaction.Message.ID:
		return clicked
	case intended == thinking && found.isEphemeral():
		return thinking
	default:
		return answered
	}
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
	_, err := r.respond(ctx, c, next, nil)
	if errors.Is(err, errInDoubt) {
		return nil
	}
	if rest.MayHaveWorked(err) && !r.dead {
		r.stage = answered // If it did not work, the next call finds the token dead.
	}
	return err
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
	case !errors.Is(err, errInDoubt) || sent.ID == "":
	case r.stage == clicked || sent.isEphemeral() != m.private:
		return r.send(ctx, m)
	default: // An earlier run's message may show an earlier state.
		_, err = r.editOriginal(ctx, m)
	}
	if err != nil {
		return sentMessage{}, err
	}
	r.rememberSent(m, sent.ID, original)
	return sent, nil
}
