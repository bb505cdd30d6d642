package cli

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gomokubot/bot"
	"gomokubot/internal/clock"
	"gomokubot/internal/config"
	"gomokubot/storage"
)

const configFlag = "config"

// Clock is nil, the system's, except in the tests that play through days.
var Clock *clock.Clock

func loadConfig(cmd *cobra.Command) (config.Config, error) {
	return config.Load(cmd.Flag(configFlag).Value.String(), os.Getenv)
}

func databaseFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("db", "", "the database: a `file` or a postgres:// URL (default GOMOKU_DB, or gomoku.db)")
}

func newLogger(cmd *cobra.Command, settings config.Log) *slog.Logger {
	options := &slog.HandlerOptions{Level: settings.Level}
	if settings.Format == "json" {
		return slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options))
	}
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options))
}

func botOptions(settings config.Config, store *storage.Store, logger *slog.Logger) bot.Options {
	return bot.Options{
		Store: store, Levels: settings.AI.Levels, DefaultLevel: settings.AI.DefaultLevel,
		Workers: settings.AI.Workers, Seed: settings.AI.Seed, Clock: Clock, Logger: logger,
	}
}

// localBot is for one person's machine, and has no limits.
func localBot(cmd *cobra.Command, settings config.Config, store *storage.Store) *bot.Bot {
	return bot.New(botOptions(settings, store, localLogger(cmd, settings)))
}

// localLogger logs only trouble.
func localLogger(cmd *cobra.Command, settings config.Config) *slog.Logger {
	settings.Log.Level = max(settings.Log.Level, slog.LevelWarn)
	return newLogger(cmd, settings.Log)
}

// localPath names a file of its own for a local bot, beside the real one's, which may be in use.
func localPath(settings config.Config, kind string) string {
	path := settings.Storage.Path
	if storage.IsURL(path) {
		path = "gomoku.db"
	}
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + "-" + kind + extension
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
