package main

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"gomokubot/bot"
	"gomokubot/internal/backup"
	"gomokubot/internal/config"
	"gomokubot/internal/monitor"
	"gomokubot/storage"
)

// host is the running bot with what keeps it company: the control socket, backups and monitoring.
type host struct {
	*bot.Bot
	monitor *monitor.Monitor
	// stops are called last first.
	stops []func()
}

// open starts the bot's own work. The host must be closed even if that fails.
func (h *host) open(ctx context.Context, settings config.Config, logger *slog.Logger) error {
	path := settings.Storage.Path
	store, err := storage.Open(path)
	if err != nil {
		return err
	}
	h.stops = append(h.stops, func() { store.Close() })
	logger.Info("starting", "version", version(), "database", storage.Redact(path))

	options := botOptions(settings, store, logger)
	options.PlayerLimit, options.ServerLimit = bot.Limit(settings.Limits.Player), bot.Limit(settings.Limits.Server)
	options.Observe = h.monitor.Request
	h.Bot = bot.New(options)
	h.stops = append(h.stops, start(ctx, h.Bot))

	if !store.Shared() {
		if listener, err := listenForControl(path); err != nil {
			logger.Warn("backup and doctor will work only while the bot is stopped", "error", err)
		} else {
			h.serve(listener, controlHandler(store, path))
		}
	}
	if schedule := backupSchedule(settings); schedule.Every > 0 {
		schedule.Source, schedule.Logger = store.Backup, logger
		schedule.Verify = func(path string) error { _, err := verifyBackup(path); return err }
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		running.Go(func() { schedule.Run(ctx) })
		h.stops = append(h.stops, running.Wait, cancel)
		h.monitor.Gauge("last_backup_timestamp_seconds", "When the last scheduled backup was made.", func() float64 {
			return float64(max(schedule.Latest().Unix(), 0))
		})
	}
	if settings.Monitor.Listen == "" {
		return nil
	}
	listener, err := net.Listen("tcp", settings.Monitor.Listen)
	if err != nil {
		return fmt.Errorf("%w: give monitor.listen a free port", err)
	}
	h.addGauges(store, settings)
	h.serve(listener, h.monitor.Handler(func() error {
		return store.View(func(tx storage.Tx) error { _, err := tx.LastOnline(""); return err })
	}))
	logger.Info("serving /healthz and /metrics", "address", listener.Addr().String())
	return nil
}

func (h *host) addGauges(store *storage.Store, settings config.Config) {
	stored := func(count func(storage.Tx) (int, error)) func() float64 {
		return func() float64 {
			var n int
			if store.View(func(tx storage.Tx) (err error) { n, err = count(tx); return err }) != nil {
				return math.NaN()
			}
			return float64(n)
		}
	}
	h.monitor.Gauge("waiting_searches", "Searches that wait for a worker.", func() float64 { return float64(h.WaitingSearches()) })
	h.monitor.Gauge("live_games", "Games and challenges that have not ended.", stored(storage.Tx.CountLive))
	h.monitor.Gauge("owed_boards", "Boards that are due and not yet delivered.", stored(func(tx storage.Tx) (sum int, err error) {
		for _, platform := range platformNames(settings) {
			n, err := tx.CountDue(storage.Deliver, platform, botClock.Now())
			if sum += n; err != nil {
				return 0, err
			}
		}
		return sum, nil
	}))
}

func (h *host) serve(listener net.Listener, handler http.Handler) {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends when it is closed
	h.stops = append(h.stops, func() { server.Close(); listener.Close() })
}

// SetOnline tells the monitor too.
func (h *host) SetOnline(platform string, online bool) {
	h.Bot.SetOnline(platform, online)
	h.monitor.SetOnline(platform, online)
}

func (h *host) close() {
	for _, stop := range slices.Backward(h.stops) {
		stop()
	}
}

func backupSchedule(settings config.Config) backup.Schedule {
	return backup.Schedule{Folder: settings.Backup.Folder, Every: settings.Backup.Every, Keep: settings.Backup.Keep}
}
