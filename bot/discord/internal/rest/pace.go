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

// spareTurn is a context's key for a flag that is set while the context has a turn.
type spareTurn struct{}

func (p pace) queueAhead(ctx context.Context) context.Context {
	spare := new(atomic.Bool)
	spare.Store(p.queue(ctx) == nil)
	return context.WithValue(ctx, spareTurn{}, spare)
}

// queue waits for the next free turn, unless the context has one.
func (p pace) queue(ctx context.Context) error {
	if spare, ok := ctx.Value(spareTurn{}).(*atomic.Bool); ok && spare.Swap(false) {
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
