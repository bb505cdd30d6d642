package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"gomokubot/bot"
	"gomokubot/bot/discord"
	"gomokubot/bot/telegram"
	"gomokubot/internal/config"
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
	path := cmd.Flags().String("db", "", "keep the games in this `file` (default GOMOKU_DB, or gomoku.db)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return run(cmd, *path) }
	return cmd
}

func run(cmd *cobra.Command, path string) error {
	settings, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	logger := newLogger(cmd, settings.Log.Level)
	platforms := platformsOf(settings, logger)
	if len(platforms) == 0 {
		return errNoToken
	}

	// The first platform to connect opens the database, so that a wrong token leaves no file behind.
	closeBot := func() {}
	openBot := sync.OnceValues(func() (*bot.Bot, error) {
		path := cmp.Or(path, settings.Storage.Path)
		store, err := storage.Open(path)
		if err != nil {
			return nil, err
		}
		logger.Info("starting", "version", version(), "database", path)
		b := newBot(settings, store, logger)
		for _, p := range platforms {
			p.attach(b)
		}
		stop := start(cmd.Context(), b)
		closeBot = func() {
			stop()
			store.Close()
		}
		return b, nil
	})

	group, ctx := errgroup.WithContext(cmd.Context())
	for _, p := range platforms {
		group.Go(func() error {
			serve, err := p.connect(ctx)
			if ctx.Err() != nil {
				return nil //nolint:nilerr // told to stop while waiting for the platform
			} else if err != nil {
				return err
			}
			b, err := openBot()
			if err != nil {
				return err
			}
			return serve(b)
		})
	}
	err = group.Wait()
	closeBot()
	return err
}

// platform is one that has a token.
type platform struct {
	attach func(*bot.Bot)
	// connect blocks while the platform is unreachable, and serve until ctx ends.
	connect func(ctx context.Context) (serve func(*bot.Bot) error, err error)
}

func platformsOf(settings config.Config, logger *slog.Logger) (platforms []platform) {
	if own := settings.Discord; strings.TrimSpace(own.Token) != "" {
		standby := standbyFor((*discord.Platform)(nil))
		platforms = append(platforms, platform{
			attach: func(b *bot.Bot) { b.Attach(discord.Name, standby) },
			connect: func(ctx context.Context) (func(*bot.Bot) error, error) {
				p, err := discord.Connect(ctx, discord.Options{Token: own.Token, APIURL: own.APIURL, Logger: logger})
				return func(b *bot.Bot) error {
					standby.handOver(p)
					return p.Serve(ctx, b)
				}, err
			},
		})
	}
	if own := settings.Telegram; strings.TrimSpace(own.Token) != "" {
		standby := standbyFor((*telegram.Platform)(nil))
		platforms = append(platforms, platform{
			attach: func(b *bot.Bot) { b.Attach(telegram.Name, standby) },
			connect: func(ctx context.Context) (func(*bot.Bot) error, error) {
				p, err := telegram.Connect(ctx, telegram.Options{Token: own.Token, APIURL: own.APIURL, Clock: botClock, Logger: logger})
				return func(b *bot.Bot) error {
					standby.handOver(p)
					return p.Serve(ctx, b)
				}, err
			},
		})
	}
	return platforms
}

// messenger is the bot's way to post on a platform. M is its type of message, which is internal to it.
type messenger[M any] interface {
	Post(ctx context.Context, channel, key string, message M) (string, error)
	Edit(ctx context.Context, channel, id string, message M) error
	Delete(ctx context.Context, channel, id string) error
	Direct(ctx context.Context, user, key string, message M) error
	OpenThread(ctx context.Context, channel, name string) (string, error)
}

// connectGrace is how long owed work waits for a platform at the start, rather than fail and be put off.
const connectGrace = 3 * time.Second

var errNotConnected = errors.New("the platform is not connected yet")

// standby is a messenger that fails until its platform is connected, so that the bot can run meanwhile.
type standby[M any] struct {
	grace     func() time.Time
	connected chan struct{}
	platform  messenger[M]
}

// standbyFor needs only the type of its argument.
func standbyFor[M any](messenger[M]) *standby[M] {
	return &standby[M]{connected: make(chan struct{}), grace: sync.OnceValue(func() time.Time { return time.Now().Add(connectGrace) })}
}

func (s *standby[M]) handOver(platform messenger[M]) {
	s.platform = platform
	close(s.connected)
}

func (s *standby[M]) await(ctx context.Context) error {
	ctx, cancel := context.WithDeadline(ctx, s.grace())
	defer cancel()
	select {
	case <-s.connected:
	case <-ctx.Done():
	}
	select { // after the grace, both of the above are ready
	case <-s.connected:
		return nil
	default:
		return errNotConnected
	}
}

func (s *standby[M]) Post(ctx context.Context, channel, key string, message M) (string, error) {
	if err := s.await(ctx); err != nil {
		return "", err
	}
	return s.platform.Post(ctx, channel, key, message)
}

func (s *standby[M]) Edit(ctx context.Context, channel, id string, message M) error {
	if err := s.await(ctx); err != nil {
		return err
	}
	return s.platform.Edit(ctx, channel, id, message)
}

func (s *standby[M]) Delete(ctx context.Context, channel, id string) error {
	if err := s.await(ctx); err != nil {
		return err
	}
	return s.platform.Delete(ctx, channel, id)
}

func (s *standby[M]) Direct(ctx context.Context, user, key string, message M) error {
	if err := s.await(ctx); err != nil {
		return err
	}
	return s.platform.Direct(ctx, user, key, message)
}

func (s *standby[M]) OpenThread(ctx context.Context, channel, name string) (string, error) {
	if err := s.await(ctx); err != nil {
		return "", err
	}
	return s.platform.OpenThread(ctx, channel, name)
}
