package fair

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

const (
	// heavyUse is the recent usage at which a member's Live work counts as Asked. It is reached
	// by keeping a third of a slot busy all the time, or a whole one for six seconds.
	heavyUse = 5 * time.Second
	// interruptLead is how much more time an owner must have had than another, to be interrupted for them.
	interruptLead = 500 * time.Millisecond
	// A turn that has been the oldest for longestPassOver goes next whatever its rank, and is not
	// interrupted for overdueGrace. So everything is done in the end, however busy the queue.
	longestPassOver, overdueGrace = 2 * time.Second, 500 * time.Millisecond
	// checkInterval is how often running work is weighed against work that waits.
	checkInterval = 20 * time.Millisecond
)

// Queue runs a few pieces of work at a time. Next is the most urgent class; within it, the
// server that has had least time lately; within that, the member. Its callers must be
// bounded, by a Gate or a fixed number of workers. Its methods may be called concurrently.
type Queue struct {
	slots int

	mu sync.Mutex
	// waiting is in the order of arrival, and oldestSince is when its first became that.
	waiting, running []*Turn
	oldestSince      time.Time
	servers, members ledger
	checkPending     bool
}

// NewQueue returns a queue of at least one slot.
func NewQueue(slots int) *Queue { return &Queue{slots: max(slots, 1)} }

// Slots returns how many slots the queue has.
func (q *Queue) Slots() int { return q.slots }

// Waiting returns how many turns wait for a slot.
func (q *Queue) Waiting() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting)
}

// change runs f under the lock with the usage up to date, and then hands out the slots.
func (q *Queue) change(f func(now time.Time)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	for _, t := range q.running {
		t.count(now)
	}
	f(now)
	for len(q.waiting) > 0 {
		next, overdue := q.next(now)
		if next.Slots > q.free() {
			q.makeRoom(now)
			return
		}
		q.remove(next, now)
		q.running = append(q.running, next)
		next.begin(now, overdue)
	}
}

func (q *Queue) add(t *Turn, now time.Time) {
	if len(q.waiting) == 0 {
		q.oldestSince = now
	}
	q.waiting = append(q.waiting, t)
}

// remove takes a turn out of the queue, wherever it is.
func (q *Queue) remove(t *Turn, now time.Time) {
	if len(q.waiting) > 0 && q.waiting[0] == t {
		q.oldestSince = now
	}
	is := func(other *Turn) bool { return other == t }
	q.waiting, q.running = slices.DeleteFunc(q.waiting, is), slices.DeleteFunc(q.running, is)
}

func (q *Queue) free() int {
	free := q.slots
	for _, t := range q.running {
		free -= t.Slots
	}
	return free
}

func (q *Queue) next(now time.Time) (_ *Turn, overdue bool) {
	if now.Sub(q.oldestSince) > longestPassOver {
		return q.waiting[0], true
	}
	return q.best(now), false
}

// best returns the waiting turn of the highest rank, and of equals the oldest.
func (q *Queue) best(now time.Time) *Turn {
	best, bestRank := q.waiting[0], q.waiting[0].rank(now)
	for _, t := range q.waiting[1:] {
		if r := t.rank(now); r.compare(bestRank) < 0 {
			best, bestRank = t, r
		}
	}
	return best
}

// makeRoom interrupts the running turn that least deserves its slot, if one that waits clearly deserves it more.
func (q *Queue) makeRoom(now time.Time) {
	var worst *Turn
	best := q.best(now)
	for _, t := range q.running {
		if t.interrupted {
			return // it is about to give its slots back
		}
		if t.Interruptible {
			q.checkSoon()
		}
		if t.givesWayTo(best, now) && (worst == nil || t.rank(now).compare(worst.rank(now)) > 0) {
			worst = t
		}
	}
	if worst != nil {
		worst.interrupted = true
		worst.stop()
	}
}

// checkSoon has the queue looked at again, since usage grows and grace runs out with time alone.
func (q *Queue) checkSoon() {
	if !q.checkPending {
		q.checkPending = true
		time.AfterFunc(checkInterval, func() { q.change(func(time.Time) { q.checkPending = false }) })
	}
}

// rank orders turns: the lowest goes first.
type rank struct {
	class          Class
	server, member time.Duration
}

func (r rank) compare(other rank) int {
	return cmp.Or(cmp.Compare(r.class, other.class), cmp.Compare(r.server, other.server), cmp.Compare(r.member, other.member))
}
