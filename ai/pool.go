package ai

import (
	"context"

	"golang.org/x/sync/semaphore"

	"gomokubot/game"
)

// Pool bounds how many threads search at once. Callers wait their turn in order.
type Pool struct {
	workers int
	free    *semaphore.Weighted
}

// NewPool returns a pool of at least one worker.
func NewPool(workers int) *Pool {
	workers = max(workers, 1)
	return &Pool{workers, semaphore.NewWeighted(int64(workers))}
}

// Choose is like the package's Choose, once a worker is free for each of the level's
// threads; its time counts from then. If ctx ends before that, it returns ctx's error.
func (p *Pool) Choose(ctx context.Context, g game.Game, level Level, seed uint64) (game.Point, error) {
	level.Threads = min(max(level.Threads, 1), p.workers)
	if err := p.free.Acquire(ctx, int64(level.Threads)); err != nil {
		return game.Point{}, err
	}
	defer p.free.Release(int64(level.Threads))
	return Choose(ctx, g, level, seed)
}
