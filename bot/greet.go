package bot

import (
	"context"
	"errors"
	"hash/fnv"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/storage"
)

// Greet posts a few words in a request's channel, unless its server has been greeted before.
// It notes the greeting first, so that of two calls at once only one posts, and takes the note back if that fails.
func (b *Bot) Greet(ctx context.Context, request chat.Request) error {
	key := "greeted " + request.Server
	if greeted, err := b.Note(request.Platform, key); err != nil || greeted != "" {
		return err
	}
	messenger, err := b.env.Delivery.Messenger(request.Platform)
	if err != nil {
		return err
	}
	var greeted string
	err = b.env.Store.Update(func(tx storage.Tx) (err error) {
		if greeted, err = tx.Note(request.Platform, key); err != nil {
			return err
		}
		return tx.PutNote(request.Platform, key, "yes")
	})
	if err != nil || greeted != "" {
		return err
	}
	greeting := command.NewCall(b.env, request, nil).Public.Greeting()
	if _, err := messenger.Post(ctx, request.Channel, greetingKey(request.Server), greeting); err != nil {
		return errors.Join(err, b.PutNote(request.Platform, key, ""))
	}
	return nil
}

// greetingKey differs from server to server, or a platform would take one's greeting for a repeat of another's.
func greetingKey(server string) string {
	hash := fnv.New64a()
	hash.Write([]byte(server))
	return "hello-" + strconv.FormatUint(hash.Sum64(), 36)
}
