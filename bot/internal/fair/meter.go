package fair

import (
	"maps"
	"sync"
	"time"
)

// Meter gives each key an allowance that fills again over a period. Unlike a rate.Limiter
// it can give back part of what was taken. Its methods may be called concurrently.
type Meter struct {
	allowance int
	period    time.Duration

	mu sync.Mutex
	// full holds when each key has its whole allowance again.
	full   map[string]time.Time
	pruned time.Time
}

// NewMeter returns a meter. One with an allowance of zero allows everything.
func NewMeter(allowance int, period time.Duration) *Meter {
	return &Meter{allowance: allowance, period: period, full: map[string]time.Time{}}
}

// Wait returns how long it is until a key has one unit to spend.
func (m *Meter) Wait(key string, now time.Time) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.wait(key, now)
}

// Take spends units if the key has any left. Otherwise it spends nothing, and returns what Wait does.
func (m *Meter) Take(key string, units int, now time.Time) (wait time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if wait = m.wait(key, now); wait == 0 {
		m.spend(key, units, now)
	}
	return wait
}

// Spend takes from a key's allowance, or gives back if units is negative.
// What the key lacks is a debt.
func (m *Meter) Spend(key string, units int, now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spend(key, units, now)
}

// Forgive fills a key's allowance.
func (m *Meter) Forgive(key string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.full, key)
}

func (m *Meter) wait(key string, now time.Time) time.Duration {
	full, ok := m.full[key]
	if !ok {
		return 0
	}
	return max(full.Sub(now)+m.refillTime(1)-m.period, 0)
}

func (m *Meter) spend(key string, units int, now time.Time) {
	if m.allowance == 0 {
		return
	}
	if now.Sub(m.pruned) > m.period {
		m.pruned = now
		maps.DeleteFunc(m.full, func(_ string, full time.Time) bool { return full.Before(now) })
	}
	owed := max(m.full[key].Sub(now), 0) + m.refillTime(units)
	m.full[key] = now.Add(owed)
}

func (m *Meter) refillTime(units int) time.Duration {
	return time.Duration(float64(units) * float64(m.period) / float64(m.allowance))
}
