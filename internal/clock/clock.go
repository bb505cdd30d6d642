// Package clock tells the time, and lets a test jump ahead in it.
package clock

import (
	"sync"
	"time"
)

// Clock is the system's clock plus any jumps. A nil Clock is the system's.
type Clock struct {
	mu     sync.Mutex
	ahead  time.Duration
	jumped chan struct{}
}

// Now returns the time in UTC.
func (c *Clock) Now() time.Time {
	if c == nil {
		return time.Now().UTC()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Now().Add(c.ahead).UTC()
}

// Jumped returns a channel that the next Jump closes. Whoever sleeps until a time
// takes it before reading Now, and wakes on it too.
func (c *Clock) Jumped() <-chan struct{} {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.jumped == nil {
		c.jumped = make(chan struct{})
	}
	return c.jumped
}

// Jump moves the clock ahead.
func (c *Clock) Jump(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ahead += d
	if c.jumped != nil {
		close(c.jumped)
		c.jumped = nil
	}
}
