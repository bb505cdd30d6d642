package discord

import (
	"context"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"gomokubot/bot/internal/chat"
)

// defaultRate leaves room under Discord's 50, since a second can hold the rate plus the burst.
const defaultRate = 40

const (
	// mostYielding leaves the Core's other workers free for the deletions that are exempt from the limit.
	mostYielding = 4
	// yieldSpread is the time over which those that are turned away come back.
	yieldSpread = time.Minute
)

// pace spaces out the calls that count toward Discord's global limit.
type pace struct {
	limiter *rate.Limiter
	// patience is the longest wait that a call sits out.
	patience time.Duration
	// yielding holds a token for each call that waits in yield.
	yielding chan struct{}
}

func newPace(perSecond int, patience time.Duration) pace {
	return pace{rate.NewLimiter(rate.Limit(perSecond), max(perSecond/8, 1)), patience, make(chan struct{}, mostYielding)}
}

// queue waits for the next free turn.
func (p pace) queue(ctx context.Context) error {
	turn := p.limiter.Reserve()
	err := p.sitOut(ctx, turn.Delay())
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
		return chat.RateLimitError{Wait: p.patience + rand.N(yieldSpread)}
	}
	for start := time.Now(); !p.limiter.Allow(); {
		wait := time.Duration((1 - p.limiter.Tokens()) / float64(p.limiter.Limit()) * float64(time.Second))
		if time.Since(start)+wait > p.patience {
			return chat.RateLimitError{Wait: max(wait, p.patience)}
		}
		if err := p.sitOut(ctx, wait); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// sitOut waits, or returns a chat.RateLimitError if the wait is too long.
func (p pace) sitOut(ctx context.Context, wait time.Duration) error {
	if wait <= 0 {
		return ctx.Err()
	}
	if deadline, ok := ctx.Deadline(); wait > p.patience || ok && time.Until(deadline) < wait {
		return chat.RateLimitError{Wait: wait}
	}
	return sleep(ctx, wait)
}
