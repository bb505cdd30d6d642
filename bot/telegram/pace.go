package telegram

import (
	"context"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
	"gomokubot/internal/clock"
)

// callKind says which flood limits a call counts against.
type callKind uint8

const (
	posting callKind = iota
	editing
	deleting
)

// slot describes the room that one call needs under the limits.
type slot struct {
	chat int64
	kind callKind
	// member, unless zero, is the one whose request it answers.
	member int64
	// minor is set on calls that leave a part of a group's budget to the boards.
	minor bool
}

// rate is so many calls in any stretch of time.
type rate struct {
	calls int
	per   time.Duration
}

// Telegram asks for a message a second in a chat, short bursts apart, 20 a minute in a
// group, and 30 a second in all. It names no limit for edits, so they get one like it.
var (
	chatRate   = rate{5, 5 * time.Second}
	groupRate  = rate{20, 62 * time.Second} // with a margin for calls that are held up on the way
	minorRate  = rate{14, groupRate.per}
	totalRate  = rate{24, time.Second}
	deleteRate = rate{5, time.Second}
)

// The answers to one member take only a part of a group's budget, so that a neighbour need not wait.
var (
	memberBurst = rate{3, chatRate.per}
	memberRate  = rate{12, groupRate.per}
)

// history is the times of the latest calls, oldest first. A token bucket would not do:
// one that allows a burst of 20 lets 40 through in its first minute.
type history []time.Time

// wait returns how long until the rate allows another call.
func (h *history) wait(r rate, now time.Time) time.Duration {
	if len(*h) < r.calls {
		return 0
	}
	return (*h)[len(*h)-r.calls].Add(r.per).Sub(now)
}

func (h *history) add(r rate, now time.Time) {
	*h = append(slices.Delete(*h, 0, max(len(*h)-r.calls+1, 0)), now)
}

// usage is what has lately been sent to one chat, or to one member there.
type usage struct{ all, posts, edits history }

func (u *usage) of(kind callKind) *history {
	if kind == editing {
		return &u.edits
	}
	return &u.posts
}

func (u *usage) add(kind callKind, now time.Time) {
	u.all.add(chatRate, now)
	u.of(kind).add(groupRate, now)
}

// chatPace is the state of one chat.
type chatPace struct {
	usage
	// blocked and deletesBlocked are until when Telegram has told the bot to wait.
	blocked, deletesBlocked time.Time
}

// pacer keeps the bot under the flood limits. Deletions have a budget apart, so they never hold up a board.
type pacer struct {
	clock *clock.Clock

	mu             sync.Mutex
	chats          *lru.Cache[int64, *chatPace]
	members        *lru.Cache[membership, *usage]
	total, deletes history
}

func newPacer(clock *clock.Clock) *pacer {
	return &pacer{clock: clock, chats: remote.NewCache[int64, *chatPace](), members: remote.NewCache[membership, *usage]()}
}

// await returns once the call may be made, or at once if that would be after the deadline.
func (p *pacer) await(ctx context.Context, c slot, deadline time.Time) error {
	for {
		jumped := p.clock.Jumped()
		wait := p.take(c, p.clock.Now())
		switch {
		case wait <= 0:
			return nil
		case wait > time.Until(deadline):
			return chat.RateLimitError{Wait: wait}
		}
		select {
		case <-time.After(wait):
		case <-jumped:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// take counts a call if there is room for it, and otherwise returns how long until there is.
func (p *pacer) take(c slot, now time.Time) (wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	here := entry(p.chats, c.chat)
	if c.kind == deleting {
		wait = max(here.deletesBlocked.Sub(now), p.deletes.wait(deleteRate, now))
		if wait <= 0 {
			p.deletes.add(deleteRate, now)
		}
		return wait
	}

	allowed, share := groupRate, new(usage)
	if c.minor {
		allowed = minorRate
	}
	if c.member != 0 {
		share = entry(p.members, membership{c.chat, c.member})
	}
	wait = max(here.blocked.Sub(now), here.all.wait(chatRate, now), p.total.wait(totalRate, now))
	if (place{chat: c.chat}).isGroup() {
		wait = max(wait, here.of(c.kind).wait(allowed, now), share.all.wait(memberBurst, now), share.of(c.kind).wait(memberRate, now))
	}
	if wait <= 0 {
		here.add(c.kind, now)
		share.add(c.kind, now)
		p.total.add(totalRate, now)
	}
	return wait
}

// block holds back calls like one that Telegram has answered with a 429.
func (p *pacer) block(c slot, wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	here, until := entry(p.chats, c.chat), p.clock.Now().Add(wait)
	if c.kind == deleting {
		here.deletesBlocked = until
	} else {
		here.blocked = until
	}
}

// entry returns a cache's value for a key, which starts as a zero one.
func entry[K comparable, V any](cache *lru.Cache[K, *V], key K) *V {
	value, ok := cache.Get(key)
	if !ok {
		value = new(V)
		cache.Add(key, value)
	}
	return value
}
