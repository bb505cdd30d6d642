package rest

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/chat"
)

func TestDeletionsWaitBehindLaterCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := New(Options{PerSecond: 10, Timings: Timings{ShortWait: 2 * time.Second}})
		order := make(chan string, 4)
		start := time.Now()
		for _, method := range []string{"POST", "DELETE", "POST", "PATCH"} {
			go func() {
				must(t, r.await(context.Background(), Call{Method: method}))
				order <- method
			}()
			synctest.Wait()
		}
		if got := []string{<-order, <-order, <-order, <-order}; !slices.Equal(got, []string{"POST", "POST", "PATCH", "DELETE"}) {
			t.Errorf("the order is %v", got)
		}
		if got := time.Since(start).Round(time.Millisecond); got != 300*time.Millisecond {
			t.Errorf("they took %v", got)
		}
	})
}

func TestDeletionGivesUpWhileBoardsKeepComing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPace(10, time.Second)
		must(t, p.queue(t.Context()))
		for range 2 {
			go func() {
				for range 10 {
					must(t, p.queue(t.Context()))
				}
			}()
		}
		if _, limited := errors.AsType[chat.RateLimitError](p.yield(t.Context())); !limited {
			t.Error("the deletion went first")
		}
		time.Sleep(time.Minute)
	})
}

func TestABacklogOfDeletionsHoldsFewWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, turnedAway := newPace(1, time.Hour), make(chan error, 10)
		must(t, p.queue(t.Context()))
		for range cap(turnedAway) {
			go func() { turnedAway <- p.yield(t.Context()) }()
		}
		synctest.Wait()
		if len(turnedAway) != cap(turnedAway)-maxYielding {
			t.Errorf("%d were turned away", len(turnedAway))
		}
		time.Sleep(time.Minute)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func TestATurnTakenAheadServesOneCallSoonAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, start := newPace(1, time.Minute), time.Now()
		must(t, p.queue(t.Context()))
		ctx := p.queueAhead(t.Context())
		for _, want := range []time.Duration{time.Second, 2 * time.Second} {
			must(t, p.queue(ctx))
			if got := time.Since(start); got != want {
				t.Errorf("a call went after %v, want %v", got, want)
			}
		}
		ctx = p.queueAhead(t.Context())
		time.Sleep(spareLife)
		if must(t, p.queue(ctx)); time.Since(start).Round(time.Second) != 4*time.Second {
			t.Error("an old turn was used")
		}
	})
}
