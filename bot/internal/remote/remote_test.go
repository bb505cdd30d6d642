package remote

import (
	"io"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
)

func TestCacheIsBoundedAndKeepsItsLatestEntries(t *testing.T) {
	const size = 1 << 14
	cache := NewCache[int, int]()
	for n := range 2 * size {
		cache.Add(n, n)
	}
	if cache.Len() != size || !cache.Contains(size) || cache.Contains(size-1) {
		t.Errorf("%d entries, from %d", cache.Len(), cache.Keys()[0])
	}
}

func TestPausesDoubleUpToTheLastAndHeedARateLimit(t *testing.T) {
	for range 100 {
		pauses := NewBackoff(time.Second, 5*time.Second)
		for _, most := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second, 5 * time.Second, 5 * time.Second} {
			if got := NextPause(pauses, io.EOF); got > most || got < most*3/4 {
				t.Fatalf("got %v, want up to a quarter less than %v", got, most)
			}
		}
		if got := NextPause(pauses, chat.RateLimitError{Wait: time.Hour}); got != time.Hour {
			t.Fatalf("got %v after a rate limit of an hour", got)
		}
	}
}
