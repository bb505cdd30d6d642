package bot

import (
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
)

// Greet posts a few words in a request's channel, unless its server has been greeted before.
func (b *Bot) Greet(ctx context.Context, request chat.Request) error {
	key := "greeted " + request.Server
	if greeted, err := b.Note(request.Platform, key); err != nil || greeted != "" {
		return err
	}
	messenger, err := b.env.Delivery.Messenger(request.Platform)
	if err != nil {
		return err
	}
	v := command.NewCall(b.env, request, nil).Public
	greeting := v.Say("help.intro", nil)
	greeting.Language = v.Language()
	if _, err := messenger.Post(ctx, request.Channel, "greeting", greeting); err != nil {
		return err
	}
	return b.PutNote(request.Platform, key, "yes")
}
