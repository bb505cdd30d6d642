// Package tune makes the engine's weights, networks, margins and opening book from its own play, and
// openings for the arena. Searches are bounded by nodes, so the same options give the same files.
package tune

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// inParallel does n jobs on every CPU, and stops early if ctx ends.
func inParallel(ctx context.Context, n int, job func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { return job(i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
