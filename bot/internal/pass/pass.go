// Package pass makes and checks the secrets of the board page. A seat's is random, and stored as a hash so that
// it can be used up or withdrawn. The watchers' keys and the pictures' addresses are signed, and are not stored.
package pass

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/internal/clock"
	"gomokubot/storage"
)

// How long each kind of secret lasts.
const (
	LinkLife    = 15 * time.Minute
	seatLife    = 30 * day
	watchLife   = 30 * day
	pictureLife = day

	day = 24 * time.Hour
)

// Options are a Keeper's parts.
type Options struct {
	// URL is the page's public address, with no slash at its end. Without one there is no page.
	URL   string
	Store *storage.Store
	Work  *work.Workers
	// Messenger finds a platform, which may be a chat.Roster.
	Messenger func(platform string) (chat.Messenger, error)
	Clock     *clock.Clock
	Logger    *slog.Logger
}

// Keeper implements chat.Passes.
type Keeper struct {
	Options
	signingKey atomic.Pointer[string]
	pictures   *fair.Meter
}

// New returns a keeper. It writes nothing to the store until a secret is asked for.
func New(options Options) *Keeper {
	return &Keeper{Options: options, pictures: fair.NewMeter(picturesAMinute, time.Minute)}
}

// IsSecret reports whether a match may have no watchers. That includes one against the AI in
// a private chat with the bot, which is where some platforms keep private games.
func IsSecret(m match.Match) bool { return m.Private || m.Place.IsPrivate() && !m.ByLink() }

// PageOf returns a match's page, or nil if there is none that anybody could open.
func (k *Keeper) PageOf(m match.Match) *chat.PageLink {
	if k.URL == "" || IsSecret(m) && m.IsExhibition() {
		return nil
	}
	return &chat.PageLink{Game: uint64(m.ID), URL: k.address(m.ID)}
}

func (k *Keeper) address(id match.ID) string { return fmt.Sprintf("%s/g/%d/", k.URL, id) }

// Issue implements chat.Passes.
func (k *Keeper) Issue(viewer chat.Viewer) (chat.Pass, error) {
	if viewer.User == "" {
		return k.issueKey(viewer.Game)
	}
	return k.issueSeat(viewer, k.Clock.Now().Add(seatLife))
}

// Check implements chat.Passes.
func (k *Keeper) Check(id match.ID, secret string) (chat.Pass, error) {
	if isSigned(secret) {
		return k.checkKey(id, secret)
	}
	return k.checkSeat(id, secret, false)
}

// Run prunes the stored passes every hour, until ctx ends. It does so without a URL too, since there may once have been one.
func (k *Keeper) Run(ctx context.Context) {
	for ticks := time.Tick(time.Hour); ; {
		if err := k.Store.PrunePasses(k.Clock.Now()); err != nil && !errors.Is(err, storage.ErrHalted) {
			k.Logger.Warn("expired passes were not deleted", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

// load fails with chat.ErrNoPage if the match is gone.
func load(tx storage.Tx, id match.ID) (match.Match, error) {
	m, err := tx.Match(id)
	if errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) {
		err = chat.ErrNoPage
	}
	return m, err
}
