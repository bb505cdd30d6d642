// Package remote holds what the platforms share in talking to their services.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/bot/internal/chat"
)

// APIURL returns the base URL that a host has configured for a service, or else the standard one.
func APIURL(service, configured, standard string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(cmp.Or(configured, standard), "/"))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("the %s API URL must look like %s", service, standard)
	}
	return u, nil
}

// NewCache returns a cache that keeps the 16,384 entries that were used last.
func NewCache[K comparable, V any]() *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](1 << 14) // Only a size below one fails.
	return cache
}

// DropExpired removes a cache's entries, from the one that was used longest ago, until one has not expired.
// An entry that is renewed meanwhile may go too.
func DropExpired[K comparable, V any](cache *lru.Cache[K, V], expired func(V) bool) {
	for {
		key, value, ok := cache.GetOldest()
		if !ok || !expired(value) {
			return
		}
		cache.Remove(key)
	}
}

// NewBackoff returns pauses that double from first to last. Each is up to a quarter
// shorter, so that bots do not return from an outage in step.
func NewBackoff(first, last time.Duration) backoff.BackOff {
	return &backoff.ExponentialBackOff{InitialInterval: first * 7 / 8, MaxInterval: last * 7 / 8, RandomizationFactor: 1.0 / 7, Multiplier: 2}
}

// NextPause returns how long to wait after a failure: the next pause, or longer if a rate limit says so.
func NextPause(pauses backoff.BackOff, failure error) time.Duration {
	limit, _ := errors.AsType[chat.RateLimitError](failure)
	return max(pauses.NextBackOff().Round(time.Millisecond), limit.Wait)
}

// Sleep waits for d, or until ctx ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Download fetches a file, or fails with chat.ErrTooBig if it has more than limit bytes.
func Download(ctx context.Context, client *http.Client, address string, limit int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("status %d", response.StatusCode)
	case response.ContentLength > int64(limit):
		return nil, chat.ErrTooBig
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if len(data) > limit {
		return nil, chat.ErrTooBig
	}
	return data, err
}
