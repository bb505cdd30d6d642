package command

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
)

// answerTime is the least that a reply gets, however much of the request's time its work has taken.
const answerTime = 5 * time.Second

// answer is a Reply that tells the platform each message's language, and always has time to send it.
type answer struct {
	chat.Reply
	call *Call
}

func (a answer) Whisper(ctx context.Context, message chat.Message) error {
	ctx, cancel := withTimeToAnswer(ctx)
	defer cancel()
	return a.Reply.Whisper(ctx, a.label(message, true))
}

func (a answer) Post(ctx context.Context, message chat.Message) (string, error) {
	ctx, cancel := withTimeToAnswer(ctx)
	defer cancel()
	return a.Reply.Post(ctx, a.label(message, false))
}

func (a answer) Update(ctx context.Context, message chat.Message) error {
	ctx, cancel := withTimeToAnswer(ctx)
	defer cancel()
	return a.Reply.Update(ctx, a.label(message, a.call.Pressed.Private))
}

func (a answer) label(message chat.Message, private bool) chat.Message {
	switch {
	case message.Language != "":
	case private:
		message.Language = a.call.View.Language()
	default:
		message.Language = a.call.Public.Language()
	}
	return message
}

// withTimeToAnswer replaces a context that is about to expire, or has. One that a shutdown has cancelled stays so.
func withTimeToAnswer(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); !ok || time.Until(deadline) > answerTime || errors.Is(ctx.Err(), context.Canceled) {
		return ctx, func() {}
	}
	return context.WithTimeout(context.WithoutCancel(ctx), answerTime)
}

// Ask implements chat.Asker, for the platforms whose Reply does.
func (a answer) Ask(ctx context.Context, question chat.Question) error {
	if asker, ok := a.Reply.(chat.Asker); ok {
		return asker.Ask(ctx, question)
	}
	return chat.ErrGone
}

// HiddenPost implements chat.Hider.
func (a answer) HiddenPost() string { return chat.HiddenPost(a.Reply) }
