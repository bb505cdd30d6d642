package fair

import (
	"context"
	"time"
)

// Class is how urgent work is.
type Class uint8

// The classes, the most urgent first.
const (
	// Live is the boards and the moves of games.
	Live Class = iota
	// Asked is whatever else a person waits for.
	Asked
	// Idle is for time that nobody else wants.
	Idle
)

// Task describes a piece of work to a Queue.
type Task struct {
	Owner Owner
	Class Class
	// Slots is how many it takes at once: at least one, and at most all.
	Slots int
	// Interruptible work heeds its context, which may end once it has run for Grace.
	// Work is never interrupted while it counts as Live.
	Interruptible bool
	Grace         time.Duration
}

// Turn is a task's place in a Queue. It serves one goroutine at a time.
type Turn struct {
	Task
	queue *Queue

	// The rest needs the queue's lock.
	server, member *usage
	// begun is closed when the turn has its slots, and stop ends the context of its work.
	begun   chan struct{}
	working context.Context
	stop    context.CancelFunc
	// stepBegan is when Wait last returned, and lost how long a step had run when it was interrupted.
	stepBegan, counted, protectedUntil time.Time
	used, lost                         time.Duration
	interrupted, overdue               bool
}

// Join returns a turn for a task. Call Wait before the work, and Leave after it.
func (q *Queue) Join(task Task) *Turn {
	task.Slots = min(max(task.Slots, 1), q.slots)
	return &Turn{Task: task, queue: q}
}

// Wait returns once the turn has its slots, or fails with ctx's error. The context that it returns
// ends with ctx, or when the work is interrupted. Work in several steps calls Wait before
// each, with the same ctx, and keeps its slots between them unless it has been interrupted.
func (t *Turn) Wait(ctx context.Context) (context.Context, error) {
	q := t.queue
	q.change(func(now time.Time) {
		switch {
		case t.begun == nil:
			t.server, t.member = q.servers.open(t.Owner.Server, now), q.members.open(t.Owner.Member, now)
		case t.interrupted:
			t.interrupted, t.lost = false, now.Sub(t.stepBegan)
			q.remove(t, now)
		default:
			t.stepBegan = now
			if !t.overdue {
				t.protectedUntil = now
			}
			return
		}
		t.begun = make(chan struct{})
		t.working, t.stop = context.WithCancel(ctx)
		q.add(t, now)
	})
	select {
	case <-t.begun:
	case <-ctx.Done():
	}
	return t.working, ctx.Err()
}

// Leave gives up the turn, and returns the time that it has had, counted for each slot.
func (t *Turn) Leave() (used time.Duration) {
	if t.begun == nil {
		return 0
	}
	t.queue.change(func(now time.Time) {
		t.queue.remove(t, now)
		t.server.turns--
		t.member.turns--
		t.stop()
	})
	return t.used
}

// Share returns n such that the turn's fair part is one in n, among it and the waiting work that is as
// urgent: time is split among servers, a server's among its members, and a member's among their work.
func (t *Turn) Share() int {
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	servers, members, own := map[string]bool{t.Owner.Server: true}, map[string]bool{t.Owner.Member: true}, 1
	for _, other := range t.queue.waiting {
		if other.Class > t.Class {
			continue
		}
		servers[other.Owner.Server] = true
		if other.Owner.Server == t.Owner.Server {
			members[other.Owner.Member] = true
		}
		if other.Owner == t.Owner {
			own++
		}
	}
	return len(servers) * len(members) * own
}

// begin gives the turn its slots. A step that was interrupted may run twice as long this time, so that it ends at last.
func (t *Turn) begin(now time.Time, overdue bool) {
	grace := max(t.Grace, 2*t.lost)
	if overdue {
		grace = max(grace, overdueGrace)
	}
	t.stepBegan, t.counted, t.protectedUntil, t.overdue = now, now, now.Add(grace), overdue
	close(t.begun)
}

// count adds the time since it was last called to the usage of a running turn.
func (t *Turn) count(now time.Time) {
	spent := now.Sub(t.counted) * time.Duration(t.Slots)
	t.counted, t.used = now, t.used+spent
	t.server.add(spent, now)
	t.member.add(spent, now)
}

func (t *Turn) rank(now time.Time) rank {
	r := rank{t.Class, t.server.recent(now), t.member.recent(now)}
	if r.class == Live && r.member > heavyUse*time.Duration(t.Slots) {
		r.class = Asked
	}
	return r
}

// givesWayTo reports whether a running turn should be interrupted for one that waits.
func (t *Turn) givesWayTo(waiter *Turn, now time.Time) bool {
	own, other := t.rank(now), waiter.rank(now)
	switch {
	case !t.Interruptible || own.class == Live || now.Before(t.protectedUntil):
		return false
	case own.class != other.class:
		return other.class < own.class
	case t.server != waiter.server:
		return own.server-other.server > interruptLead
	default:
		return own.member-other.member > interruptLead
	}
}
