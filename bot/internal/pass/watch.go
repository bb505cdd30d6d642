package pass

import (
	"context"
	"fmt"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// watchable fails with chat.ErrNoPage unless a match may have watchers.
func (k *Keeper) watchable(id match.ID) (m match.Match, err error) {
	err = k.Store.View(func(tx storage.Tx) (err error) {
		m, err = load(tx, id)
		return err
	})
	if err == nil && IsSecret(m) {
		err = chat.ErrNoPage
	}
	return m, err
}

// nameOf tells a match from one that takes its number after a backup has been restored.
func nameOf(m match.Match) string { return fmt.Sprint(m.ID, " ", m.Created.UnixNano()) }

func watchClaim(m match.Match) string { return "watch " + nameOf(m) }

func (k *Keeper) issueKey(id match.ID) (chat.Pass, error) {
	m, err := k.watchable(id)
	if err != nil {
		return chat.Pass{}, err
	}
	return k.newKey(m)
}

func (k *Keeper) newKey(m match.Match) (chat.Pass, error) {
	expires := k.Clock.Now().Add(watchLife)
	key, err := k.sign(watchClaim(m), expires)
	return k.watchersPass(m.ID, key, expires), err
}

func (k *Keeper) watchersPass(id match.ID, key string, expires time.Time) chat.Pass {
	return chat.Pass{Viewer: chat.Viewer{Game: id}, Secret: key, Expires: expires, URL: k.address(id) + "#w=" + key}
}

func (k *Keeper) checkKey(id match.ID, key string) (chat.Pass, error) {
	m, err := k.watchable(id)
	if err != nil {
		return chat.Pass{}, err
	}
	expires, err := k.verify(watchClaim(m), key)
	if err != nil {
		return chat.Pass{}, err
	}
	return k.watchersPass(id, key, expires), nil
}

// IssueToBystander implements chat.Passes.
func (k *Keeper) IssueToBystander(ctx context.Context, viewer chat.Viewer, instance string) (chat.Pass, error) {
	m, err := k.watchable(viewer.Game)
	if err != nil {
		return chat.Pass{}, err
	}
	messenger, _ := k.Messenger(m.Place.Platform) // one that is not connected here vouches for nobody
	roster, ok := messenger.(chat.Roster)
	if !ok || m.ByLink() || viewer.Platform != m.Place.Platform || !roster.Includes(ctx, m.Place, viewer.User, instance) {
		return chat.Pass{}, chat.ErrNoPage
	}
	return k.newKey(m)
}
