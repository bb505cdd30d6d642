package ai

import (
	"context"

	"gomokubot/game"
)

// Pool bounds how many searches run at once. Callers wait their turn in order.
type Pool struct{ slots chan struct{} }

// NewPool returns a pool of at least one worker.
func NewPool(workers int) *Pool { return &Pool{make(chan struct{}, max(workers, 1))} }

// Choose is like the package's Choose, once a worker is free; the level's time
// counts from then. If ctx ends before that, it returns ctx's error.
func (p *Pool) Choose(ctx context.Context, g game.Game, level Level, seed uint64) (game.Point, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
		return Choose(ctx, g, level, seed)
	case <-ctx.Done():
		return game.Point{}, ctx.Err()
	}
}
