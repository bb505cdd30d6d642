package load

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"gomokubot/game"
	"gomokubot/render"
	"gomokubot/storage"
)

// baseline measures, in this process, the CPU of what no turn can do without: a
// picture of one of the positions, and a commit of one small value to an empty file.
func baseline(ctx context.Context, folder string, positions []game.Game) (picture, commit time.Duration, err error) {
	picture, err = cpuOf(ctx, func(n int) error {
		_, err := render.PNG(positions[n%len(positions)], render.Options{})
		return err
	})
	if err != nil {
		return 0, 0, err
	}
	store, err := storage.Open(filepath.Join(folder, "baseline.db"))
	if err != nil {
		return 0, 0, err
	}
	defer store.Close()
	commit, err = cpuOf(ctx, func(n int) error {
		return store.Update(func(tx storage.Tx) error { return tx.PutNote("load", "baseline", strconv.Itoa(n)) })
	})
	return picture, commit, err
}

// cpuOf repeats work until enough ticks of the CPU's clock have passed, or a slow disk has taken long enough.
func cpuOf(ctx context.Context, work func(n int) error) (time.Duration, error) {
	const batch, enough, longest = 20, 40 * clockTick, 3 * time.Second
	if err := work(0); err != nil { // The first call fills caches.
		return 0, err
	}
	runtime.GC() // The stand-in's garbage is not the work's.
	self, n := process(os.Getpid()), 0
	before := self.cpu()
	for start := time.Now(); self.cpu()-before < enough && time.Since(start) < longest && ctx.Err() == nil; {
		for range batch {
			n++
			if err := work(n); err != nil {
				return 0, err
			}
		}
	}
	return (self.cpu() - before) / time.Duration(max(n, 1)), ctx.Err()
}
