package rest

import (
	"context"
	"errors"
	"reflect"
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
				wantError(t, r.await(context.Background(), Call{Method: method}), nil)
				order <- method
			}()
			synctest.Wait()
		}
		equal(t, "order", []string{<-order, <-order, <-order, <-order}, []string{"POST", "POST", "PATCH", "DELETE"})
		equal(t, "time", time.Since(start).Round(time.Millisecond), 300*time.Millisecond)
	})
}

func TestDeletionGivesUpWhileBoardsKeepComing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPace(10, time.Second)
		wantError(t, p.queue(t.Context()), nil)
		for range 2 {
			go func() {
				for range 10 {
					wantError(t, p.queue(t.Context()), nil)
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
		wantError(t, p.queue(t.Context()), nil)
		for range cap(turnedAway) {
			go func() { turnedAway <- p.yield(t.Context()) }()
		}
		synctest.Wait()
		equal(t, "turned away", len(turnedAway), cap(turnedAway)-maxYielding)
		time.Sleep(time.Minute)
	})
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got error %v, want %v", got, want)
	}
}
