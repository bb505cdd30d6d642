// Package ration shares out what is scarce among players and servers.
package ration

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Meter gives each key an allowance that fills again over a period. It lives in memory,
// so a restart forgives everything. Its methods may be called concurrently.
type Meter struct {
	allowance int
	period    time.Duration

	mu     sync.Mutex
	used   map[string]*rate.Limiter
	pruned time.Time
}

// NewMeter returns a meter. One with an allowance of zero allows everything.
func NewMeter(allowance int, period time.Duration) *Meter {
	return &Meter{allowance: allowance, period: period, used: map[string]*rate.Limiter{}}
}

// Wait returns how long it is until a key has one unit to spend.
func (m *Meter) Wait(key string, now time.Time) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	limiter, ok := m.used[key]
	if !ok {
		return 0
	}
	return time.Duration(max(1-limiter.TokensAt(now), 0) * float64(m.period) / float64(m.allowance))
}

// Spend takes from a key's allowance. What it lacks is a debt.
func (m *Meter) Spend(key string, units int, now time.Time) {
	if m.allowance == 0 {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if now.Sub(m.pruned) > m.period {
		m.pruned = now
		maps.DeleteFunc(m.used, func(_ string, limiter *rate.Limiter) bool { return limiter.TokensAt(now) >= float64(m.allowance) })
	}
	if m.used[key] == nil {
		m.used[key] = rate.NewLimiter(rate.Limit(float64(m.allowance)/m.period.Seconds()), m.allowance)
	}
	for ; units > 0; units -= m.allowance { // a limiter takes no more than its burst at once
		m.used[key].ReserveN(now, min(units, m.allowance))
	}
}

// Forgive fills a key's allowance.
func (m *Meter) Forgive(key string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.used, key)
}
