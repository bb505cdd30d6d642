package bot

import (
	"context"
	"errors"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/feature/play"
	"gomokubot/bot/internal/work"
)

// Offers returns the games that some words, as far as they have been typed, stand for. Past a limit it returns none.
func (b *Bot) Offers(ctx context.Context, request chat.Request, words string) (offers []chat.Offer) {
	owner := request.Owner()
	if b.keystrokes.Take(owner.Member, 1, b.env.Clock.Now()) > 0 || !b.requests.Enter(owner) {
		return nil
	}
	defer b.requests.Leave(owner)
	err := b.env.Work.Read(ctx, owner, func() (err error) {
		offers, err = play.Offers(command.NewCall(b.env, request, nil), words)
		return err
	})
	if err != nil && ctx.Err() == nil && !errors.Is(err, work.ErrBusy) {
		b.env.Logger.Error("no game could be offered", "error", err)
	}
	return offers
}
