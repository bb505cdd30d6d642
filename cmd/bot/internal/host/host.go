// Package host starts and stops a configured bot, with its store, platforms, backups and monitoring.
package host

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"gomokubot/bot"
	"gomokubot/internal/clock"
	"gomokubot/internal/config"
	"gomokubot/storage"
)

// haltedStopLimit fits in the 10 s that Docker allows for stopping.
const haltedStopLimit = 8 * time.Second

// Host is a bot with its settings. It runs once, by Run or by RunLocal.
type Host struct {
	Settings config.Config
	Version  string
	// Log is where the log is written.
	Log io.Writer
	// Clock is nil, which is the system's, except in tests.
	Clock *clock.Clock

	logger  *slog.Logger
	monitor *monitor
	store   *storage.Store
	// halted is the store, once its file has failed.
	halted atomic.Pointer[storage.Store]
	// stops are called last first.
	stops []func()
}

// Run serves every platform that has a token, until ctx ends.
func (h *Host) Run(ctx context.Context) error {
	h.logger, h.monitor = h.newLogger(h.Settings.Log.Level), newMonitor()
	for _, sentence := range h.Settings.Ignored {
		h.logger.Warn(sentence)
	}
	if err := h.checkBeforeStart(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() {
		err := h.serve(ctx)
		h.stop()
		ended <- err
	}()
	return h.await(ctx, ended)
}

// RunLocal runs a bot for one person's machine until serve returns. It has no limits, and logs only trouble.
func (h *Host) RunLocal(ctx context.Context, database string, serve func(*bot.Bot) error) error {
	h.logger = h.newLogger(max(h.Settings.Log.Level, slog.LevelWarn))
	defer h.stop()
	if err := h.openStore(database); err != nil {
		return err
	}
	return serve(h.startBot(ctx, bot.Options{}))
}

func (h *Host) newLogger(level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if h.Settings.Log.Format == "json" {
		return slog.New(slog.NewJSONHandler(h.Log, options))
	}
	return slog.New(slog.NewTextHandler(h.Log, options))
}

// serve connects each platform by itself, so that one that is down holds up no other.
func (h *Host) serve(ctx context.Context) error {
	// A file that exists is checked before any platform, which may be down. A new
	// one is made by the first platform to connect, so that a wrong token leaves none behind.
	if path := h.Settings.Storage.Path; exists(path) {
		if err := h.openStore(path); err != nil {
			return h.nameDatabaseSource(err)
		}
	}
	start := sync.OnceValues(func() (*bot.Bot, error) { return h.start(ctx) })
	var stopped atomic.Int32
	group, ctx := errgroup.WithContext(ctx)
	for _, p := range h.platforms() {
		h.monitor.setOnline(p.name, false)
		group.Go(func() error {
			connected, err := p.connect(ctx)
			if ctx.Err() != nil {
				return nil //nolint:nilerr // told to stop while waiting for the platform
			}
			if err != nil {
				return h.explainToken(err)
			}
			b, err := start()
			if err != nil {
				return err
			}
			b.Attach(p.name, connected)
			err = h.explainStop(connected.Serve(ctx, monitoredBot{b, h.monitor}))
			if err != nil && int(stopped.Add(1)) < len(h.platforms()) {
				h.logger.Error("a platform has stopped until the bot is restarted", "platform", p.name, "error", err)
				return nil
			}
			return err
		})
	}
	return group.Wait()
}

// start starts the bot, its backups, its page and its monitoring. The host must be stopped even if that fails.
func (h *Host) start(ctx context.Context) (*bot.Bot, error) {
	path, limits := h.Settings.Storage.Path, h.Settings.Limits
	isNew := isFilePath(path) && !exists(path)
	if err := h.openStore(path); err != nil {
		return nil, h.nameDatabaseSource(err)
	}
	if isNew {
		h.keepBackupOfLostFile()
	}
	h.logger.Info("starting", "version", h.Version, "database", storage.Redact(path))
	b := h.startBot(ctx, bot.Options{
		PlayerLimit: bot.Limit(limits.Player), ServerLimit: bot.Limit(limits.Server), Observe: h.monitor.noteRequest,
		KeepGames: time.Duration(h.Settings.Storage.KeepGamesDays) * 24 * time.Hour,
	})
	if schedule := h.backupSchedule(); schedule.Every > 0 {
		schedule.Source, schedule.Logger = h.writeScheduledBackup, h.logger
		schedule.Verify = func(path string) error { _, err := verifyBackup(path); return err }
		h.runUntilStop(ctx, schedule.Run)
		h.monitor.addGauge("last_backup_timestamp_seconds", "When the last scheduled backup was made.", func() float64 {
			return float64(max(schedule.Latest().Unix(), 0))
		})
	}
	if err := h.servePage(ctx, b); err != nil {
		return nil, err
	}
	return b, h.serveMonitor(b)
}

// startBot completes the options. The bot outlasts ctx, to deliver what the platforms' last requests leave owing.
func (h *Host) startBot(ctx context.Context, options bot.Options) *bot.Bot {
	ai := h.Settings.AI
	options.Levels, options.DefaultLevel, options.Workers, options.Seed = ai.Levels, ai.DefaultLevel, ai.Workers, ai.Seed
	options.LevelIsSet, options.PageURL = ai.LevelIsSet, h.Settings.Web.URL
	options.Store, options.Clock, options.Logger = h.store, h.Clock, h.logger
	b := bot.New(options)
	h.runUntilStop(context.WithoutCancel(ctx), b.Run)
	return b
}

// runUntilStop runs work in the background. Stopping the host ends its context, and waits for it.
func (h *Host) runUntilStop(ctx context.Context, work func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	h.stops = append(h.stops, running.Wait, cancel)
}

func (h *Host) stop() {
	for _, stop := range slices.Backward(h.stops) {
		stop()
	}
}

// await returns the result of the run. Once ctx has ended, it does not wait for ever for a bot whose
// file has failed: a transaction that met the failure at the wrong moment may never return.
func (h *Host) await(ctx context.Context, ended <-chan error) error {
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	for ticks := time.Tick(haltedStopLimit); ; {
		select {
		case err := <-ended:
			return err
		case <-ticks:
		}
		if store := h.halted.Load(); store != nil {
			return store.Close()
		}
	}
}
