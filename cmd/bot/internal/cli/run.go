package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"gomokubot/bot"
	"gomokubot/bot/discord"
	"gomokubot/bot/telegram"
	"gomokubot/internal/config"
	"gomokubot/internal/monitor"
	"gomokubot/storage"
)

var errNoToken = errors.New("there is no token. Set one or both of these:\n" +
	"  DISCORD_TOKEN   from the Bot page of an application at https://discord.com/developers/applications\n" +
	"  TELEGRAM_TOKEN  from sending /newbot to https://t.me/BotFather")

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the bot; it needs DISCORD_TOKEN, TELEGRAM_TOKEN or both",
		Args:  cobra.NoArgs,
	}
	path := databaseFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		settings.Storage.Path = cmp.Or(*path, settings.Storage.Path)
		return run(cmd.Context(), settings, newLogger(cmd, settings.Log))
	}
	return cmd
}

func run(ctx context.Context, settings config.Config, logger *slog.Logger) error {
	if len(platformNames(settings)) == 0 {
		return errNoToken
	}
	if len(settings.Discord.OwnShards) > 0 && !storage.IsURL(settings.Storage.Path) {
		return errors.New("discord.own_shards is for processes that share a database: give storage.path a postgres:// URL")
	}
	h := &host{monitor: monitor.New()}
	ended := make(chan error, 1)
	go func() {
		err := h.serve(ctx, settings, logger)
		h.close()
		ended <- err
	}()
	return h.await(ctx, ended)
}

// serve connects each platform by itself, so that one that is down holds up no other.
func (h *host) serve(ctx context.Context, settings config.Config, logger *slog.Logger) error {
	// A file that exists is checked before any platform, which may be down. A new
	// one is made by the first platform to connect, so that a wrong token leaves none behind.
	if _, err := os.Stat(settings.Storage.Path); err == nil {
		if err := h.openDatabase(settings.Storage.Path, logger); err != nil {
			return err
		}
	}
	names := platformNames(settings)
	open := sync.OnceValue(func() error { return h.open(ctx, settings, logger) })
	var serving atomic.Int32
	serving.Store(int32(len(names)))
	group, ctx := errgroup.WithContext(ctx)
	for _, name := range names {
		h.monitor.SetOnline(name, false)
		group.Go(func() error {
			platform, err := connect(ctx, name, settings, logger, h.monitor)
			if ctx.Err() != nil {
				return nil //nolint:nilerr // told to stop while waiting for the platform
			}
			if err == nil {
				err = open()
			}
			if err != nil {
				return err
			}
			h.Attach(name, platform)
			if err = platform.Serve(ctx, h); err != nil && serving.Add(-1) > 0 {
				logger.Error("a platform has stopped until the bot is restarted", "platform", name, "error", err)
				return nil
			}
			return err
		})
	}
	return group.Wait()
}

// platformNames lists those that have a token.
func platformNames(settings config.Config) (names []string) {
	if settings.Discord.Token != "" {
		names = append(names, discord.Name)
	}
	if settings.Telegram.Token != "" {
		names = append(names, telegram.Name)
	}
	return names
}

// connect blocks while the platform is unreachable.
func connect(ctx context.Context, name string, settings config.Config, logger *slog.Logger, m *monitor.Monitor) (bot.Platform, error) {
	if name == telegram.Name {
		return telegram.Connect(ctx, telegramOptions(settings, logger))
	}
	options := discordOptions(settings, logger)
	options.Metrics = discord.Metrics{
		Call: func(class string) { m.Call(name, class) }, FirstResponse: func(took time.Duration) { m.FirstResponse(name, took) },
	}
	return discord.Connect(ctx, options)
}

func discordOptions(settings config.Config, logger *slog.Logger) discord.Options {
	own := settings.Discord
	return discord.Options{
		Token: own.Token, APIURL: own.APIURL, Logger: logger,
		Shards: own.Shards, OwnShards: own.OwnShards, Listen: own.Listen, RequestsPerSecond: own.RequestsPerSecond,
	}
}

func telegramOptions(settings config.Config, logger *slog.Logger) telegram.Options {
	return telegram.Options{Token: settings.Telegram.Token, APIURL: settings.Telegram.APIURL, Clock: Clock, Logger: logger}
}
