package host

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"gomokubot/bot"
	"gomokubot/storage"
)

const namespace = "gomoku"

// monitor holds the bot's health, and its metrics for Prometheus.
type monitor struct {
	registry  *prometheus.Registry
	requests  *prometheus.HistogramVec
	responses *prometheus.HistogramVec
	calls     *prometheus.CounterVec
	online    *prometheus.GaugeVec
	// isOnline holds a bool for each platform's name.
	isOnline sync.Map
}

func newMonitor() *monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	return &monitor{
		registry: registry,
		requests: with.NewHistogramVec(prometheus.HistogramOpts{
			Namespace: namespace, Name: "request_seconds", Help: "How long commands and presses took, answer included.",
			Buckets: []float64{0.01, 0.03, 0.1, 0.3, 1, 3, 10},
		}, []string{"platform", "outcome"}),
		responses: with.NewHistogramVec(prometheus.HistogramOpts{
			Namespace: namespace, Name: "first_response_seconds", Help: "How long until the platform had a first response. Discord allows 3.",
			Buckets: []float64{0.1, 0.3, 1, 2, 3},
		}, []string{"platform"}),
		calls: with.NewCounterVec(prometheus.CounterOpts{
			Namespace: namespace, Name: "api_calls_total", Help: "Calls to a platform, by their result.",
		}, []string{"platform", "result"}),
		online: with.NewGaugeVec(prometheus.GaugeOpts{
			Namespace: namespace, Name: "online", Help: "Whether players on a platform can reach this process.",
		}, []string{"platform"}),
	}
}

func (m *monitor) noteRequest(platform, outcome string, took time.Duration) {
	m.requests.WithLabelValues(platform, outcome).Observe(took.Seconds())
}

func (m *monitor) setOnline(platform string, online bool) {
	m.isOnline.Store(platform, online)
	value := 0.0
	if online {
		value = 1
	}
	m.online.WithLabelValues(platform).Set(value)
}

// addGauge adds a figure that is read at each scrape.
func (m *monitor) addGauge(name, help string, read func() float64) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help}, read)
}

func (h *Host) addStoredGauge(name, help string, count func(storage.Tx) (int, error)) {
	h.monitor.addGauge(name, help, func() float64 {
		var n int
		if h.store.View(func(tx storage.Tx) (err error) { n, err = count(tx); return err }) != nil {
			return math.NaN()
		}
		return float64(n)
	})
}

func (h *Host) serveMonitor(b *bot.Bot) error {
	if h.Settings.Monitor.Listen == "" {
		return nil
	}
	listener, err := h.monitorPort().listen()
	if err != nil {
		return err
	}
	h.monitor.addGauge("waiting_searches", "Searches that wait for a worker.", func() float64 { return float64(b.WaitingSearches()) })
	h.addStoredGauge("live_games", "Games and challenges that have not ended.", storage.Tx.CountLive)
	h.addStoredGauge("owed_boards", "Boards that are due and not yet delivered.", func(tx storage.Tx) (sum int, _ error) {
		for _, p := range h.platforms() {
			n, err := tx.CountDue(storage.Deliver, p.name, h.Clock.Now())
			if err != nil {
				return 0, err
			}
			sum += n
		}
		return sum, nil
	})
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(h.monitor.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", h.serveHealth)
	h.stops = append(h.stops, serveHTTP(listener, mux))
	h.logger.Info("serving /healthz and /metrics", "address", listener.Addr().String())
	return nil
}

func (h *Host) serveHealth(w http.ResponseWriter, _ *http.Request) {
	err := h.store.View(func(tx storage.Tx) error { _, err := tx.LastOnline(""); return err })
	for _, p := range h.platforms() {
		if online, _ := h.monitor.isOnline.Load(p.name); online != true {
			err = errors.Join(err, fmt.Errorf("not connected to %s", p.name))
		}
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// monitoredBot tells the monitor too when a platform comes and goes.
type monitoredBot struct {
	*bot.Bot
	monitor *monitor
}

func (b monitoredBot) SetOnline(platform string, online bool) {
	b.Bot.SetOnline(platform, online)
	b.monitor.setOnline(platform, online)
}
