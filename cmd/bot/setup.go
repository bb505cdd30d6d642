package main

import (
	"context"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"gomokubot/bot"
	"gomokubot/internal/clock"
	"gomokubot/internal/config"
	"gomokubot/storage"
)

const configFlag = "config"

// botClock is nil, the system's, except in the tests that play through days.
var botClock *clock.Clock

func loadConfig(cmd *cobra.Command) (config.Config, error) {
	return config.Load(cmd.Flag(configFlag).Value.String(), os.Getenv)
}

func newLogger(cmd *cobra.Command, level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
}

func newBot(settings config.Config, store *storage.Store, logger *slog.Logger) *bot.Bot {
	return bot.New(bot.Options{
		Store: store, Levels: settings.AI.Levels, DefaultLevel: settings.AI.DefaultLevel,
		Workers: settings.AI.Workers, Seed: settings.AI.Seed, Clock: botClock, Logger: logger,
	})
}

// start runs the bot's own work until stop is called, which waits for it. It
// outlasts ctx so that it can finish what the platforms' last requests leave owing.
func start(ctx context.Context, b *bot.Bot) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		b.Run(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}
