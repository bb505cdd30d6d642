// Package bot is Gomoku for any messaging platform: it joins the features, and passes
// them requests. The packages below it connect one platform each.
package bot

import (
	"context"
	"log/slog"
	"time"

	"gomokubot/ai"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/work"
	"gomokubot/internal/clock"
	"gomokubot/storage"
)

// Platform is a messaging service that has been connected to. Only the packages below this one can implement it.
type Platform interface {
	chat.Messenger
	// Serve passes requests to the core until ctx ends. An error is one that trying again would not mend.
	Serve(ctx context.Context, core chat.Core) error
}

// Options are what a Bot is made of.
type Options struct {
	Store *storage.Store
	// Levels are the difficulties on offer. DefaultLevel names one of them.
	Levels       map[string]ai.Level
	DefaultLevel string
	// LevelIsSet means that the host has chosen DefaultLevel. It then goes before the level that a member last played.
	LevelIsSet bool
	// Workers is the most searches that run at once.
	Workers                  int
	PlayerLimit, ServerLimit Limit
	// PageURL, unless empty, is where package page is served, with no slash at its end. Each board then has an Open button.
	PageURL string
	// KeepGames is how long a finished game is kept. Zero is for ever. Ratings and totals outlast it.
	KeepGames time.Duration
	// Observe, unless nil, is told of each request: whether it was "done", "refused" or "failed", and how long it took.
	Observe func(platform, outcome string, took time.Duration)
	// Seed, unless zero, makes random colors and the AI's choices the same on every run.
	Seed uint64
	// Clock is nil, except in tests.
	Clock  *clock.Clock
	Logger *slog.Logger
}

// Bot answers requests from platforms, and moves the AI's games along.
type Bot struct {
	env     *command.Env
	observe func(platform, outcome string, took time.Duration)
	limits
}

// New returns a bot. Run it beside the platforms that are attached to it.
func New(options Options) *Bot {
	env := &command.Env{Levels: command.Levels{ByName: options.Levels, Default: options.DefaultLevel, IsSet: options.LevelIsSet}, Seed: options.Seed}
	env.NewGames = newGamesMeter(options)
	env.MostGames.Player, env.MostGames.Server = options.PlayerLimit.Games, options.ServerLimit.Games
	env.Service = service.New(service.Options{
		Store: options.Store, Level: env.Levels.Get, Ladder: ai.Ladder(options.Levels), Clock: options.Clock, Logger: options.Logger,
		PageURL: options.PageURL, KeepGames: options.KeepGames,
		Work: work.New(work.Options{Searches: options.Workers, MemberTime: options.PlayerLimit.AITime, ServerTime: options.ServerLimit.AITime}),
	})
	all := features(env)
	env.Table = command.NewTable(all)
	for _, feature := range all {
		env.Jobs.Register(feature.Jobs...)
		if feature.Ended != nil {
			env.Ended = append(env.Ended, feature.Ended)
		}
		for _, activity := range feature.Activities {
			env.Delivery.Cards[activity.Kind], env.Forgetters[activity.Kind] = activity.Card, activity.Forget
			if activity.Repost != nil {
				env.Reposts = append(env.Reposts, activity.Repost)
			}
			if activity.Credit != nil {
				env.Credits = append(env.Credits, activity.Credit)
			}
		}
	}
	return &Bot{env: env, observe: options.Observe, limits: newLimits(options)}
}

// Attach gives the bot its way to post on a platform, at any time. What is owed there waits until then.
func (b *Bot) Attach(platform string, messenger chat.Messenger) {
	b.env.Attach(platform, messenger)
}

// Run makes the AI's moves and delivers the boards that are owed, also from
// before a restart. Once ctx ends it finishes what is in flight, and returns.
func (b *Bot) Run(ctx context.Context) { b.env.Run(ctx) }

// SetOnline says whether players on a platform can reach the bot. Clocks run only while they can.
func (b *Bot) SetOnline(platform string, online bool) { b.env.SetOnline(platform, online) }

// Repost has a server's live boards posted anew.
func (b *Bot) Repost(platform, server string) error { return b.env.Repost(platform, server) }

// Note returns what a platform has stored under a key, or the empty string.
func (b *Bot) Note(platform, key string) (note string, err error) {
	err = b.env.Store.View(func(tx storage.Tx) (err error) {
		note, err = tx.Note(platform, key)
		return err
	})
	return note, err
}

// PutNote stores something for a platform.
func (b *Bot) PutNote(platform, key, note string) error {
	return b.env.Store.Update(func(tx storage.Tx) error { return tx.PutNote(platform, key, note) })
}

// WaitingSearches returns how many of the AI's searches wait for a worker.
func (b *Bot) WaitingSearches() int { return b.env.Work.Waiting() }
