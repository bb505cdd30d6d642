package rest

import (
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/chat"
)

// Twenty games each try again as soon as they are told that they may.
func TestBanIsProbedByOneCallAtGrowingWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBan(slog.New(slog.DiscardHandler), 15*time.Second)
		start := time.Now()
		var sent atomic.Int64
		send := func() ([]byte, error) {
			time.Sleep(100 * time.Millisecond)
			if time.Since(start) > time.Hour {
				return []byte("{}"), nil
			}
			sent.Add(1)
			return nil, &apiError{status: http.StatusTooManyRequests, banned: true}
		}
		const games = 20
		var all sync.WaitGroup
		for range games {
			all.Go(func() {
				for {
					_, err := b.guard(t.Context(), send)
					limit, limited := errors.AsType[chat.RateLimitError](err)
					if !limited {
						return
					}
					time.Sleep(limit.Wait)
				}
			})
		}
		all.Wait()
		// The waits double six times, and are then 7.5 to 10 minutes.
		if probes := sent.Load() - games; probes < 10 || probes > 13 {
			t.Errorf("%d probes in an hour", probes)
		}
		if late := time.Since(start) - time.Hour; late > lastBanWait+time.Second {
			t.Errorf("the last game went on %v after the ban", late)
		}
	})
}
