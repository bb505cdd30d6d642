package bot

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/work"
	"gomokubot/storage"
)

// Handle carries out a platform's request and answers it.
func (b *Bot) Handle(ctx context.Context, request chat.Request, reply chat.Reply) {
	b.observed(ctx, command.NewCall(b.env, request, reply))
}

// observed is handle, and tells the host's observer.
func (b *Bot) observed(ctx context.Context, c *command.Call) (outcome string) {
	began := time.Now()
	outcome = b.handle(ctx, c)
	if b.observe != nil {
		b.observe(c.Platform, outcome, time.Since(began))
	}
	return outcome
}

func (b *Bot) handle(ctx context.Context, c *command.Call) (outcome string) {
	if !b.requests.Enter(c.Owner()) {
		return refuse(ctx, c, work.ErrBusy)
	}
	defer b.requests.Leave(c.Owner())
	if err := b.admit(c); err != nil {
		return refuse(ctx, c, err)
	}
	outcome = "done"
	switch err := showLateNews(ctx, c, c.Table.Run(ctx, c)); {
	case errors.Is(err, service.ErrRepeated):
		return "refused"
	case err != nil:
		outcome = refuse(ctx, c, err)
	}
	if err := reportUndelivered(ctx, c); err != nil && !errors.Is(err, storage.ErrHalted) {
		c.Logger.Error("cannot look for undelivered news", "error", err)
	}
	return outcome
}

// Complete suggests values for an option that is being typed. Past a limit it suggests none.
func (b *Bot) Complete(ctx context.Context, request chat.Request, option string) (choices []chat.Choice) {
	owner := request.Owner()
	if b.keystrokes.Take(owner.Member, 1, b.env.Clock.Now()) > 0 || !b.requests.Enter(owner) {
		return nil
	}
	defer b.requests.Leave(owner)
	// If this fails, the command itself will say what is wrong.
	_ = b.env.Work.Read(ctx, owner, func() (err error) {
		choices, err = b.env.Table.Complete(command.NewCall(b.env, request, nil), option)
		return err
	})
	return choices[:min(len(choices), chat.MaxChoices)]
}

// LanguageOf returns the language in which to speak to a request's user.
func (b *Bot) LanguageOf(request chat.Request) string {
	return command.NewCall(b.env, request, nil).View.Language()
}
