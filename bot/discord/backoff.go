package discord

import (
	"context"
	"math/rand/v2"
	"time"
)

// backoff yields pauses that double up to a limit.
type backoff struct{ pause, limit time.Duration }

func (p *Platform) newBackoff() backoff {
	return backoff{pause: p.timings.firstBackoff, limit: p.timings.lastBackoff}
}

// next takes up to a quarter off, so that bots do not return from an outage in step.
func (b *backoff) next() time.Duration {
	pause := b.pause
	b.pause = min(2*pause, b.limit)
	return (pause - rand.N(pause/4+1)).Round(time.Millisecond)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
