package rest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

// ban pauses every call while Discord has banned this machine's address. A ban lasts an hour or
// a day, covers the answers to interactions too, and seldom says when it ends. So after each of
// a series of growing waits, one call goes through as a probe.
type ban struct {
	log *slog.Logger
	// probing is held by the probe, and changed is signalled when a ban begins or ends.
	probing, changed chan struct{}

	mu    sync.Mutex
	waits backoff.BackOff
	// until is when the next probe may go. It is zero while there is no ban.
	until time.Time
}

// lastBanWait is the longest time between two probes.
const lastBanWait = 10 * time.Minute

func newBan(log *slog.Logger, firstWait time.Duration) *ban {
	return &ban{log: log, waits: remote.NewBackoff(firstWait, lastBanWait), probing: make(chan struct{}, 1), changed: make(chan struct{}, 1)}
}

// banError is the failure of a call during a ban.
type banError struct{ wait time.Duration }

func (e banError) Error() string {
	return fmt.Sprintf("Discord refuses this machine's IP address for now; the next try is in %v", e.wait.Round(time.Second))
}

func (e banError) Unwrap() error { return chat.RateLimitError{Wait: e.wait} }

func isBan(err error) bool { return errors.As(err, new(banError)) }

// state reports whether there is a ban, and how long it is until the next probe.
func (b *ban) state() (wait time.Duration, banned bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Until(b.until), !b.until.IsZero()
}

// guard sends a request, unless there is a ban and it is not yet time for a probe.
func (b *ban) guard(ctx context.Context, send func() ([]byte, error)) ([]byte, error) {
	probe, err := b.admit(ctx)
	if err != nil {
		return nil, err
	}
	if probe {
		defer func() { <-b.probing }()
	}
	response, err := send()
	refusal, refused := errors.AsType[*apiError](err)
	switch {
	case refused && refusal.banned:
		return nil, banError{b.prolong(probe, refusal.retryAfter)}
	case !probe: // It may have been sent before a ban, so it proves nothing.
	case err == nil, refused && refusal.status < http.StatusInternalServerError:
		b.end()
	default:
		b.prolong(probe, 0)
	}
	return response, err
}

// admit reports whether a call is the probe, which then holds b.probing. Calls that
// come during a probe wait for its result, or they would wait out a ban that is over.
func (b *ban) admit(ctx context.Context) (probe bool, err error) {
	if _, banned := b.state(); !banned {
		return false, nil
	}
	select {
	case b.probing <- struct{}{}:
	case <-ctx.Done():
		return false, ctx.Err()
	}
	wait, banned := b.state()
	if banned && wait <= 0 {
		return true, nil
	}
	<-b.probing
	if banned {
		return false, banError{wait}
	}
	return false, nil
}

// prolong begins a ban, or after a probe starts its next wait. It returns the time until the next probe.
func (b *ban) prolong(probe bool, atLeast time.Duration) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	begins := b.until.IsZero()
	if !begins && !probe {
		return max(time.Until(b.until), 0)
	}
	wait := remote.NextPause(b.waits, chat.RateLimitError{Wait: atLeast})
	b.until = time.Now().Add(wait)
	if begins {
		b.log.Warn("Discord has banned this machine's IP address for too many bad requests, usually for an hour or a day. "+
			"The bot pauses its calls and the games' clocks, and goes on by itself. "+
			"If this recurs, give it an address that no other bot shares", "retry_in", wait)
		b.signal()
	}
	return wait
}

func (b *ban) end() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.until = time.Time{}
	b.waits.Reset()
	b.log.Info("Discord takes calls from this machine's IP address again")
	b.signal()
}

func (b *ban) signal() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// WatchBan tells whether there is a ban, whenever that may have changed, until ctx
// ends. It also probes, so that the end is noticed when no game has news.
func (c *Client) WatchBan(ctx context.Context, tell func(banned bool)) {
	for {
		wait, banned := c.ban.state()
		tell(banned)
		var due <-chan time.Time
		if banned {
			due = time.After(max(wait, c.FirstBackoff))
		}
		select {
		case <-c.ban.changed:
		case <-due:
			// The ban learns from the result, which is of no other use.
			_ = c.Do(ctx, Call{What: "probe a ban", Method: http.MethodGet, Path: "/gateway", Once: true}, nil)
		case <-ctx.Done():
			return
		}
	}
}
