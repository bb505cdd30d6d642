// Package monitor serves the bot's health, and its metrics for Prometheus.
package monitor

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const namespace = "gomoku"

// Monitor collects figures. Its methods may be called concurrently.
type Monitor struct {
	registry  *prometheus.Registry
	requests  *prometheus.HistogramVec
	responses *prometheus.HistogramVec
	calls     *prometheus.CounterVec
	connected *prometheus.GaugeVec

	mu     sync.Mutex
	online map[string]bool
}

// New returns a monitor of the process alone.
func New() *Monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	return &Monitor{
		registry: registry, online: map[string]bool{},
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
		connected: with.NewGaugeVec(prometheus.GaugeOpts{
			Namespace: namespace, Name: "online", Help: "Whether players on a platform can reach this process.",
		}, []string{"platform"}),
	}
}

// Request counts one that was handled.
func (m *Monitor) Request(platform, outcome string, took time.Duration) {
	m.requests.WithLabelValues(platform, outcome).Observe(took.Seconds())
}

// FirstResponse counts the time that a platform waited for one.
func (m *Monitor) FirstResponse(platform string, took time.Duration) {
	m.responses.WithLabelValues(platform).Observe(took.Seconds())
}

// Call counts one to a platform.
func (m *Monitor) Call(platform, result string) { m.calls.WithLabelValues(platform, result).Inc() }

// SetOnline notes a platform's state. The process is healthy while all that it has been told of are online.
func (m *Monitor) SetOnline(platform string, online bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.online[platform] = online
	m.connected.WithLabelValues(platform).Set(map[bool]float64{true: 1}[online])
}

// Gauge adds a figure that is read at each scrape.
func (m *Monitor) Gauge(name, help string, read func() float64) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help}, read)
}

// Handler serves /metrics, and /healthz, which also asks checkStore.
func (m *Monitor) Handler(checkStore func() error) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if err := errors.Join(checkStore(), m.checkPlatforms()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}

func (m *Monitor) checkPlatforms() (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, platform := range slices.Sorted(maps.Keys(m.online)) {
		if !m.online[platform] {
			err = errors.Join(err, fmt.Errorf("not connected to %s", platform))
		}
	}
	return err
}
