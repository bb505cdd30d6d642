package rest

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

const (
	// maxYielding leaves the Core's other workers free for the deletions that are exempt from the limit.
	maxYielding = 4
	// yieldSpread is the time over which those that are turned away come back.
	yieldSpread = time.Minute
	// spareLife is how long a turn that was taken ahead lasts. Old ones, used together, would pass the limit.
	spareLife = 100 * time.Millisecond
)

// pace spaces out the calls that count toward Discord's global limit.
type pace struct {
	limiter *rate.Limiter
	// maxWait is the longest wait that a call accepts.
	maxWait time.Duration
	// yielding holds a token for each call that waits in yield.
	yielding chan struct{}
}

func newPace(perSecond int, maxWait time.Duration) pace {
	return pace{rate.NewLimiter(rate.Limit(perSecond), max(perSecond/8, 1)), maxWait, make(chan struct{}, maxYielding)}
}

// spareKey is a context's key for the time until which it has a turn, or nil once that is used.
type spareKey struct{}

func (p pace) queueAhead(ctx context.Context) context.Context {
	if p.queue(ctx) != nil {
		return ctx
	}
	until := new(atomic.Pointer[time.Time])
	until.Store(new(time.Now().Add(spareLife)))
	return context.WithValue(ctx, spareKey{}, until)
}

func takeSpareTurn(ctx context.Context) bool {
	spare, ok := ctx.Value(spareKey{}).(*atomic.Pointer[time.Time])
	if !ok {
		return false
	}
	until := spare.Swap(nil)
	return until != nil && time.Now().Before(*until)
}

// queue waits for the next free turn, unless the context has one.
func (p pace) queue(ctx context.Context) error {
	if takeSpareTurn(ctx) {
		return nil
	}
	turn := p.limiter.Reserve()
	err := p.wait(ctx, turn.Delay())
	if err != nil {
		turn.Cancel()
	}
	return err
}

// yield waits for a turn that nothing in the queue wants. It books none ahead, so later calls overtake it.
func (p pace) yield(ctx context.Context) error {
	select {
	case p.yielding <- struct{}{}:
		defer func() { <-p.yielding }()
	default:
		return chat.RateLimitError{Wait: p.maxWait + rand.N(yieldSpread)}
	}
	for start := time.Now(); !p.limiter.Allow(); {
		wait := time.Duration((1 - p.limiter.Tokens()) / float64(p.limiter.Limit()) * float64(time.Second))
		if time.Since(start)+wait > p.maxWait {
			return chat.RateLimitError{Wait: max(wait, p.maxWait)}
		}
		if err := p.wait(ctx, wait); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// wait sleeps, or returns a chat.RateLimitError if that would take too long.
func (p pace) wait(ctx context.Context, wait time.Duration) error {
	if wait <= 0 {
		return ctx.Err()
	}
	if deadline, ok := ctx.Deadline(); wait > p.maxWait || ok && time.Until(deadline) < wait {
		return chat.RateLimitError{Wait: wait}
	}
	return remote.Sleep(ctx, wait)
}
