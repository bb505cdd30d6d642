package cli

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gomokubot/bot"
	"gomokubot/internal/backup"
	"gomokubot/internal/config"
	"gomokubot/internal/monitor"
	"gomokubot/storage"
)

// haltedStopLimit fits in the 10 s that Docker allows for stopping.
const haltedStopLimit = 8 * time.Second

// host is the running bot with what keeps it company: the control socket, backups and monitoring.
type host struct {
	*bot.Bot
	monitor *monitor.Monitor
	// database is nil until it is open.
	database atomic.Pointer[database]
	// stops are called last first.
	stops []func()
}

func (h *host) openDatabase(path string, logger *slog.Logger) error {
	if h.database.Load() != nil {
		return nil
	}
	d, err := openDatabase(path, logger)
	if err != nil {
		return err
	}
	h.database.Store(d)
	h.stops = append(h.stops, d.close)
	return nil
}

// open starts the bot's own work. The host must be closed even if that fails.
func (h *host) open(ctx context.Context, settings config.Config, logger *slog.Logger) error {
	path := settings.Storage.Path
	if err := h.openDatabase(path, logger); err != nil {
		return err
	}
	store := h.database.Load().Store
	logger.Info("starting", "version", version(), "database", storage.Redact(path))

	options := botOptions(settings, store, logger)
	options.PlayerLimit, options.ServerLimit = bot.Limit(settings.Limits.Player), bot.Limit(settings.Limits.Server)
	options.Observe = h.monitor.Request
	h.Bot = bot.New(options)
	h.stops = append(h.stops, start(ctx, h.Bot))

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
	h.stops = append(h.stops, serveHTTP(listener, h.monitor.Handler(func() error {
		return store.View(func(tx storage.Tx) error { _, err := tx.LastOnline(""); return err })
	})))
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
			n, err := tx.CountDue(storage.Deliver, platform, Clock.Now())
			if sum += n; err != nil {
				return 0, err
			}
		}
		return sum, nil
	}))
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

// await returns the result of the run. Once ctx has ended, it does not wait for ever for a bot whose
// file has failed: a transaction that met the failure at the wrong moment may never return.
func (h *host) await(ctx context.Context, ended <-chan error) error {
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
		if d := h.database.Load(); d != nil && d.hasHalted() {
			return d.Close()
		}
	}
}

func backupSchedule(settings config.Config) backup.Schedule {
	return backup.Schedule{Folder: settings.Backup.Folder, Every: settings.Backup.Every, Keep: settings.Backup.Keep}
}
