package command

import (
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
)

// PlayerNames asks the platform what the people in some matches are called, once each, until ctx ends.
// The result is by user, and has the empty string for whom it does not name. Nothing is stored.
func (e *Env) PlayerNames(ctx context.Context, matches ...match.Match) map[string]string {
	names := map[string]string{}
	for _, m := range matches {
		messenger, _ := e.Delivery.Messenger(m.Place.Platform) // another process may be the one that is connected
		namer, ok := messenger.(chat.Namer)
		for _, user := range []string{m.Player(m.Host).User, m.Guest().User} {
			if _, asked := names[user]; ok && !asked && user != "" {
				names[user] = namer.Name(ctx, m.PlaceOf(user), user)
			}
		}
	}
	return names
}
