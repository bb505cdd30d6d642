package delivery

import (
	"context"
	"errors"

	"gomokubot/bot/internal/chat"
)

// Answers returns a Messenger for a place where the bot can only answer. What it posts follows the message after.
func Answers(messenger chat.Messenger, after string) chat.Messenger {
	answerer, ok := messenger.(chat.Answerer)
	if !ok {
		answerer = outOfReach{}
	}
	return answers{answerer, after}
}

// answers does not hold the platform's Messenger, so that nothing can fall through to a channel.
type answers struct {
	chat.Answerer
	after string
}

func (a answers) Post(ctx context.Context, _, _ string, message chat.Message) (string, error) {
	return a.FollowUp(ctx, a.after, message)
}

func (a answers) Edit(ctx context.Context, _, id string, message chat.Message) error {
	return a.EditAnswer(ctx, id, message)
}

func (a answers) Delete(ctx context.Context, _, id string) error { return a.DeleteAnswer(ctx, id) }

func (answers) Direct(context.Context, string, string, chat.Message) error { return chat.ErrForbidden }

func (answers) OpenThread(context.Context, string, string) (string, error) {
	return "", chat.ErrForbidden
}

type outOfReach struct{}

func (outOfReach) FollowUp(context.Context, string, chat.Message) (string, error) {
	return "", chat.ErrGone
}
func (outOfReach) EditAnswer(context.Context, string, chat.Message) error { return chat.ErrGone }
func (outOfReach) DeleteAnswer(context.Context, string) error             { return nil }

// adaptToAnswers changes the words and the manner for a place where the bot can only answer.
func (a *attempt) adaptToAnswers() {
	if !a.card.answersOnly {
		return
	}
	a.view = a.view.WithoutCommands()
	a.options.AnswersOnly, a.options.FollowsPage = true, a.manner.Pace > 0
	isCallee := a.manner.AnswerPing == a.occasion.User
	if a.occasion.Late && (isCallee || a.manner.AnnounceInPlace) { // nobody else has to hear of it
		a.manner.AnswerInPlace, a.manner.AnswerPing = true, ""
	}
}

// postAnswer answers with a new message. One that the platform hides from the
// other player does not become the live one, or they would lose their controls.
func (a *attempt) postAnswer(ctx context.Context, message chat.Message) (string, error) {
	reply, live := a.occasion.Reply, a.before.Board.Message
	id, err := reply.Post(ctx, message)
	switch {
	case err != nil || !a.card.Shared || live == "" || chat.HiddenPost(reply) == "":
		return id, err
	case a.occasion.Pressed != live:
		a.shown, a.onlyTo = true, a.occasion.User
		return "", chat.ErrGone
	}
	if messenger, err := a.messengerFor(a.card); err == nil {
		_ = messenger.Delete(ctx, a.card.Place.Channel, id) // A copy that stays does no harm.
	}
	message.Ping = ""
	return live, reply.Update(ctx, message)
}

// postNews posts a message when no request waits. An answer can still be edited when it may be followed by no more.
func (a *attempt) postNews(ctx context.Context, messenger chat.Messenger, message chat.Message) (string, error) {
	id, err := messenger.Post(ctx, a.card.Place.Channel, a.postKey(), message)
	if !a.card.answersOnly || !errors.Is(err, chat.ErrGone) {
		return id, err
	}
	message.Ping = ""
	return a.edit(ctx, message)
}
