package delivery

import (
	"context"

	"gomokubot/bot/internal/chat"
)

// showInOneMessage is the attempt in a place where the bot can only edit one message.
func (a *attempt) showInOneMessage(ctx context.Context) {
	a.options.OneMessage, a.options.TextOnly = true, false // a picture's address may fail for a while only
	switch {
	case a.card.Replaced:
		a.post = a.before.Board
	case a.occasion.Reply != nil:
		a.options.PadSize = a.occasion.Can.PadSize
		a.send(ctx, func(ctx context.Context, message chat.Message) (string, error) {
			return a.before.Board.Message, a.occasion.Reply.Update(ctx, message)
		})
	case a.unseen() == 1 && a.manner.Muted && !a.before.Outdated:
		a.post = a.before.Board
	case a.unseen() > 0 && a.paceLeft() > 0:
		a.failure = chat.RateLimitError{Wait: a.paceLeft()}
	case a.unseen() > 0 || a.before.Outdated:
		a.send(ctx, func(ctx context.Context, message chat.Message) (string, error) {
			message.Minor = a.unseen() == 0 || a.manner.Minor
			return a.edit(ctx, message)
		})
	}
}
