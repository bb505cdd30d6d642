package command

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
)

// namesAtOnce bounds the questions that one call puts to a platform at a time.
const namesAtOnce = 8

// PlayerNames returns the UserNames of the people in a match.
func (e *Env) PlayerNames(ctx context.Context, m match.Match) map[string]string {
	return e.UserNames(ctx, m.Place.Platform, []string{m.Black.User, m.White.User}, m.PlaceOf)
}

// UserNames asks a platform what some users are called, each in their place, until ctx ends.
// The result is by user, and gives the empty string for one whom the platform has not named. Nothing is stored.
func (e *Env) UserNames(ctx context.Context, platform string, users []string, placeOf func(user string) match.Place) map[string]string {
	names := map[string]string{}
	messenger, _ := e.Delivery.Messenger(platform) // another process may be the one that is connected
	namer, ok := messenger.(chat.Namer)
	if !ok {
		return names
	}
	var mu sync.Mutex
	var asking errgroup.Group
	asking.SetLimit(namesAtOnce)
	for _, user := range users {
		asking.Go(func() error {
			if user == "" || ctx.Err() != nil {
				return nil
			}
			name := namer.Name(ctx, placeOf(user), user)
			mu.Lock()
			defer mu.Unlock()
			names[user] = name
			return nil
		})
	}
	_ = asking.Wait() // no question fails
	return names
}
