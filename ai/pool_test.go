package ai

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestAFullPoolMakesCallersWaitOrGiveUp(t *testing.T) {
	g, easy := gametest.Play(t, game.Freestyle, "h8"), Levels()["easy"]
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1)
		pool.free.TryAcquire(1) // the one worker is busy
		impatient, giveUp := context.WithCancel(t.Context())
		results := make(chan error, 2)
		for _, ctx := range []context.Context{t.Context(), impatient} {
			go func() {
				_, err := pool.Choose(ctx, g, easy, 1)
				results <- err
			}()
		}
		if synctest.Wait(); len(results) > 0 {
			t.Fatal("a search ran with no worker free")
		}
		if giveUp(); !errors.Is(<-results, context.Canceled) {
			t.Error("the cancelled caller got a move")
		}
		if pool.free.Release(1); <-results != nil {
			t.Error("the waiting caller got no move")
		}
	})
}
