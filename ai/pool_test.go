package ai

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// holder stands for a search, which keeps its workers until it is told to end.
type holder struct {
	searching context.Context
	end       context.CancelFunc
	started   chan struct{}
}

// hold claims workers, and returns once the pool has done all that it will about that.
func hold(t *testing.T, pool *Pool, workers int, patient bool) holder {
	ctx, end := context.WithCancel(t.Context())
	searching, cutShort := context.WithCancel(t.Context())
	t.Cleanup(cutShort)
	h := holder{searching, func() { end(); synctest.Wait() }, make(chan struct{}, 1)}
	if !patient {
		cutShort = nil
	}
	go func() {
		if release, err := pool.acquire(ctx, workers, cutShort); err == nil {
			h.started <- struct{}{}
			<-ctx.Done()
			release()
		}
	}()
	synctest.Wait()
	return h
}

func (h holder) hasStarted() bool { return len(h.started) > 0 }
func (h holder) isCut() bool      { return h.searching.Err() != nil }

func TestAFullPoolMakesCallersWaitOrGiveUp(t *testing.T) {
	g, easy := gametest.Play(t, game.Freestyle, "h8 h9 j10"), Levels()["easy"]
	easy.Nodes = 500
	for name, ask := range map[string]func(context.Context, *Pool) error{
		"Choose":         func(ctx context.Context, p *Pool) error { _, err := p.Choose(ctx, g, easy, 1); return err },
		"Swap2":          func(ctx context.Context, p *Pool) error { _, err := p.Swap2(ctx, g, easy, 1); return err },
		"ChooseWhenIdle": func(ctx context.Context, p *Pool) error { _, err := p.ChooseWhenIdle(ctx, g, easy, 1); return err },
	} {
		synctest.Test(t, func(t *testing.T) {
			pool := NewPool(1)
			busy := hold(t, pool, 1, false)
			impatient, giveUp := context.WithCancel(t.Context())
			results := make(chan error, 2)
			for _, ctx := range []context.Context{t.Context(), impatient} {
				go func() { results <- ask(ctx, pool) }()
			}
			if synctest.Wait(); len(results) > 0 {
				t.Fatalf("%s ran with no worker free", name)
			}
			if giveUp(); !errors.Is(<-results, context.Canceled) {
				t.Errorf("%s: the cancelled caller got an answer", name)
			}
			if busy.end(); <-results != nil || pool.free != 1 {
				t.Errorf("%s: the waiting caller got no answer, or kept its worker", name)
			}
		})
	}
}

func TestPatientSearchesWaitBehindEveryPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(2)
		first, second := hold(t, pool, 1, false), hold(t, pool, 1, false)
		patient, wide, narrow := hold(t, pool, 1, true), hold(t, pool, 2, false), hold(t, pool, 1, false)
		if first.end(); patient.hasStarted() || narrow.hasStarted() {
			t.Fatal("a search took the worker that an earlier player waits for")
		}
		if second.end(); !wide.hasStarted() || patient.hasStarted() {
			t.Fatal("the player who came later did not go first")
		}
		if wide.end(); !narrow.hasStarted() || !patient.hasStarted() || patient.isCut() {
			t.Fatal("two workers do not serve two searches")
		}
	})
}

func TestAPlayerWhoGivesUpLetsOthersIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(2)
		hold(t, pool, 1, false)
		wide, patient := hold(t, pool, 2, false), hold(t, pool, 1, true)
		if wide.end(); !patient.hasStarted() {
			t.Error("a worker is left idle")
		}
	})
}

func TestPlayersCutShortOnlyAsManyAsTheyNeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(3)
		older, newer := hold(t, pool, 1, true), hold(t, pool, 1, true)
		if player := hold(t, pool, 1, false); !player.hasStarted() || older.isCut() || newer.isCut() {
			t.Fatal("a search was cut short with a worker free")
		}
		hold(t, pool, 1, true)
		player := hold(t, pool, 1, false)
		if !older.isCut() || newer.isCut() || player.hasStarted() {
			t.Fatal("the player is not waiting for the older search alone")
		}
		if older.end(); !player.hasStarted() || newer.isCut() {
			t.Fatal("the recalled worker did not go to the player")
		}
		if hold(t, pool, 1, false); !newer.isCut() {
			t.Fatal("the next player cut nothing short")
		}
	})
}

func TestAnIdleSearchGivesWayWithItsBestSoFar(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 h9")
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1)
		release, _ := pool.acquire(t.Context(), 1, nil)
		played := make(chan error)
		go func() {
			// The bubble's clock stands still during a search, so only the pool can end this one.
			p, err := pool.ChooseWhenIdle(t.Context(), g, Level{Depth: MaxDepth, Time: time.Hour, Threads: 4}, 1)
			if err == nil {
				_, err = g.Play(p)
			}
			played <- err
		}()
		synctest.Wait()
		release()
		if _, err := pool.Choose(t.Context(), g, Levels()["easy"], 1); err != nil {
			t.Error(err)
		}
		if err := <-played; err != nil {
			t.Error(err)
		}
	})
}
