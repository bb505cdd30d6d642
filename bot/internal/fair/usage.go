package fair

import (
	"maps"
	"math"
	"time"
)

// halfLife is how soon time that was used stops counting against its owner.
const halfLife = 10 * time.Second

// usage is the time that a server or a member has had at a queue lately.
type usage struct {
	amount time.Duration
	at     time.Time
	// turns counts those that refer to it.
	turns int
}

func (u *usage) recent(now time.Time) time.Duration {
	return time.Duration(float64(u.amount) * math.Exp2(-float64(now.Sub(u.at))/float64(halfLife)))
}

func (u *usage) add(d time.Duration, now time.Time) { u.amount, u.at = u.recent(now)+d, now }

// ledger holds the usage of each key that has been active lately.
type ledger struct {
	entries map[string]*usage
	pruned  time.Time
}

// open returns a key's usage, which is kept at least until its count of turns is lowered again.
func (l *ledger) open(key string, now time.Time) *usage {
	if l.entries == nil {
		l.entries = map[string]*usage{}
	}
	if now.Sub(l.pruned) > halfLife {
		l.pruned = now
		maps.DeleteFunc(l.entries, func(_ string, u *usage) bool { return u.turns == 0 && u.recent(now) < 10*time.Millisecond })
	}
	if l.entries[key] == nil {
		l.entries[key] = &usage{at: now}
	}
	l.entries[key].turns++
	return l.entries[key]
}
