// Package budget tells a search when to stop.
package budget

import (
	"math"
	"time"
)

// Limit is what a search may spend. A zero field is no limit.
type Limit struct {
	Done     <-chan struct{}
	Deadline time.Time
	Nodes    int64
}

// Share returns the limit with only one part in n of what is left.
func (l Limit) Share(n int) Limit {
	if !l.Deadline.IsZero() {
		l.Deadline = time.Now().Add(time.Until(l.Deadline) / time.Duration(n))
	}
	if l.Nodes > 0 {
		l.Nodes = max(l.Nodes/int64(n), 1)
	}
	return l
}

// Less returns the limit after some nodes have been spent.
func (l Limit) Less(nodes int64) Limit {
	if l.Nodes > 0 {
		l.Nodes = max(l.Nodes-nodes, 1)
	}
	return l
}

// Spent reports whether nothing is left: the one node that Less leaves does not count.
func (l Limit) Spent() bool {
	m := l.Meter()
	m.nodes = 1
	m.look()
	return m.spent
}

// interval is how many nodes pass between looks at the clock: a fraction of a millisecond.
const interval = 256

// Meter counts one thread's nodes against a Limit.
type Meter struct {
	limit        Limit
	started      time.Time
	nodes, check int64
	spent        bool
}

// Meter starts counting.
func (l Limit) Meter() Meter {
	if l.Nodes == 0 {
		l.Nodes = math.MaxInt64
	}
	return Meter{limit: l, started: time.Now(), check: min(interval, l.Nodes)}
}

// Count adds nodes, and reports whether the budget is spent.
func (m *Meter) Count(nodes int64) bool {
	if m.nodes += nodes; m.nodes >= m.check {
		m.look()
	}
	return m.spent
}

func (m *Meter) look() {
	m.check = min(m.nodes+interval, m.limit.Nodes)
	select {
	case <-m.limit.Done:
		m.spent = true
	default:
		m.spent = m.nodes >= m.limit.Nodes || !m.limit.Deadline.IsZero() && time.Until(m.limit.Deadline) <= 0
	}
}

// Spent reports what the last Count did.
func (m *Meter) Spent() bool { return m.spent }

// Nodes returns the count so far.
func (m *Meter) Nodes() int64 { return m.nodes }

// Used returns the share of the nodes or of the time that has gone, whichever is larger.
func (m *Meter) Used() float64 {
	used := float64(m.nodes) / float64(m.limit.Nodes)
	if !m.limit.Deadline.IsZero() {
		used = max(used, float64(time.Since(m.started))/float64(max(m.limit.Deadline.Sub(m.started), 1)))
	}
	return used
}
