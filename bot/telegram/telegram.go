// Package telegram runs the bot on Telegram. It translates updates into requests
// and delivers the answers; it knows nothing about Gomoku.
//
// It sends with go-telegram/bot, but polls by itself: the library confirms an
// update before it is handled, so a crash could lose a move.
package telegram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
	"gomokubot/internal/clock"
)

// Name is the Platform of every request from Telegram.
const Name = "telegram"

// Options says how to reach Telegram.
type Options struct {
	// Token is the bot's token. Spaces, quotes and a "bot" prefix are ignored.
	Token string
	// APIURL is the base of every call and download, such as http://127.0.0.1:8081.
	// Empty means Telegram's own.
	APIURL string
	// Clock is nil, except in tests.
	Clock *clock.Clock
	// Logger defaults to slog.Default. No token is ever logged.
	Logger *slog.Logger
}

// Platform is a Telegram bot. As a chat.Messenger it waits for Serve to begin.
type Platform struct {
	log    *slog.Logger
	clock  *clock.Clock
	api    *api
	self   *models.User
	pacer  *pacer
	people *people
	// shown is what recent messages hold, so that an edit sends only what is new.
	shown *lru.Cache[messageID, fingerprint]
	// discussions says of groups whether they hold a channel's comments.
	discussions *lru.Cache[int64, fact]
	// toldBusy is when each member was last told that the bot is busy.
	toldBusy *lru.Cache[membership, time.Time]
	// whispered holds, for each member, the latest ephemeral message to them.
	whispered *lru.Cache[membership, lastWhisper]
	// inlineStates and inlineChats hold, by inline message, what it shows and which chat it is in.
	inlineStates *lru.Cache[string, inlineState]
	inlineChats  *lru.Cache[string, int64]
	// carried holds the players' names that came in the buttons of inline messages.
	carried *lru.Cache[carriedKey, string]
	// padsRefused holds, by chat, when Telegram last refused a pad there.
	padsRefused *lru.Cache[int64, time.Time]
	// loggedFallbacks has the messages that logFallback has logged, as its keys. It is a pointer so that Platform stays comparable.
	loggedFallbacks *sync.Map
	// ignoresEphemerals is set once the API server has shown an ephemeral message to everyone.
	ignoresEphemerals atomic.Bool
	// hasMainApp and inlineOn are what the host has set in BotFather.
	hasMainApp bool
	inlineOn   atomic.Bool
	// refusesPages is set once Telegram has refused the board page's address.
	refusesPages atomic.Bool

	// serving is closed once core and places are set.
	serving chan struct{}
	core    chat.Core
	places  *places
}

// Connect checks the token and learns the bot's name. While Telegram is
// unreachable it keeps trying, until ctx ends.
func Connect(ctx context.Context, options Options) (*Platform, error) {
	api, err := newAPI(options.Token, options.APIURL)
	if err != nil {
		return nil, err
	}
	p := &Platform{
		log: cmp.Or(options.Logger, slog.Default()), clock: options.Clock, api: api,
		pacer:           newPacer(options.Clock),
		people:          newPeople(api, options.Clock),
		shown:           remote.NewCache[messageID, fingerprint](),
		discussions:     remote.NewCache[int64, fact](),
		toldBusy:        remote.NewCache[membership, time.Time](),
		whispered:       remote.NewCache[membership, lastWhisper](),
		inlineStates:    remote.NewCache[string, inlineState](),
		inlineChats:     remote.NewCache[string, int64](),
		carried:         remote.NewCache[carriedKey, string](),
		padsRefused:     remote.NewCache[int64, time.Time](),
		loggedFallbacks: new(sync.Map),
		serving:         make(chan struct{}),
	}
	err = p.retryUntilDone(ctx, func() error {
		me, err := api.self(ctx)
		if err != nil {
			return err
		}
		p.self, p.hasMainApp = &me.User, me.MainApp
		p.inlineOn.Store(me.Inline)
		// A webhook would keep the updates from the bot.
		_, err = do(ctx, api, "check the token", api.bot.DeleteWebhook, &tg.DeleteWebhookParams{})
		return err
	})
	switch {
	case errors.Is(err, errWrongToken):
		return nil, errWrongToken
	case err != nil:
		return nil, fmt.Errorf("%w (if a Telegram API URL is set, check that it looks like %s)", err, defaultAPIURL)
	}
	p.people.remember(p.self)
	return p, nil
}

// Serve registers core's commands and passes updates to core. When ctx ends it lets the
// requests in flight finish and returns nil. An error is one that trying again would not mend.
func (p *Platform) Serve(ctx context.Context, core chat.Core) error {
	p.core, p.places = core, &places{core: core}
	close(p.serving)
	p.log.Info("talk to the bot on Telegram", "link", p.address())

	var menus sync.WaitGroup
	defer menus.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	menus.Go(func() { p.registerCommands(ctx) })
	return p.poll(ctx)
}

// address returns the link to the bot's private chat.
func (p *Platform) address() string { return "https://t.me/" + p.self.Username }

// retryUntilDone repeats a call until Telegram accepts or refuses it.
func (p *Platform) retryUntilDone(ctx context.Context, call func() error) error {
	for pauses := newBackoff(); ; {
		err := call()
		if err == nil || isPermanent(err) {
			return err
		}
		if err := p.backOff(ctx, pauses, err); err != nil {
			return err
		}
	}
}

// backOff waits after a failure, for longer each time.
func (p *Platform) backOff(ctx context.Context, pauses backoff.BackOff, failure error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	pause := remote.NextPause(pauses, failure)
	p.log.Warn("Telegram is unreachable", "error", failure, "retry_in", pause)
	return remote.Sleep(ctx, pause)
}

func newBackoff() backoff.BackOff { return remote.NewBackoff(250*time.Millisecond, 30*time.Second) }
