package discord

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestDeletionsWaitBehindLaterCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newREST("", "", 10, nil, slog.Default(), defaultTimings)
		order := make(chan string, 4)
		start := time.Now()
		for _, method := range []string{"POST", "DELETE", "POST", "PATCH"} {
			go func() {
				wantError(t, r.await(context.Background(), call{method: method}), nil)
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
		equal(t, "turned away", len(turnedAway), cap(turnedAway)-mostYielding)
		time.Sleep(time.Minute)
	})
}

func TestMetricsCountCallsAndInteractions(t *testing.T) {
	r := newRig(t)
	classes, kinds, latencies := make(chan string, 64), make(chan string, 1), make(chan time.Duration, 1)
	r.given.Metrics = Metrics{
		Call:          func(class string) { classes <- class },
		Interaction:   func(kind string) { kinds <- kind },
		FirstResponse: func(latency time.Duration) { latencies <- latency },
	}
	r.online()
	for len(classes) > 0 {
		equal(t, "class", <-classes, "2xx")
	}
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: 429, RetryAfter: time.Millisecond})
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: 502})
	r.answer()
	equal(t, "classes", []string{<-classes, <-classes, <-classes}, []string{"429", "5xx", "2xx"})
	equal(t, "kind", receive(t, kinds), "command")
	receive(t, latencies)
}
