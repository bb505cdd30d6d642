package load

import (
	"fmt"
	"runtime"
	"sync"
)

// referee is the stand-in's Reporter. It counts broken rules, where a test would fail.
type referee struct {
	fail     func(error)
	cleanups []func()

	mu     sync.Mutex
	broken int
	first  string
}

func (*referee) Helper() {}

func (r *referee) Errorf(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.broken++
	if r.broken == 1 {
		r.first = fmt.Sprintf(format, args...)
	}
}

func (r *referee) Fatalf(format string, args ...any) {
	r.fail(fmt.Errorf(format, args...))
	runtime.Goexit()
}

func (r *referee) Cleanup(f func()) { r.cleanups = append(r.cleanups, f) }

func (r *referee) cleanUp() {
	for _, f := range r.cleanups {
		f()
	}
}

// brokenRules returns a line about the requests that a correct bot would not have sent, late ones included, or "" if there were none.
func (r *referee) brokenRules() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken == 0 {
		return ""
	}
	return fmt.Sprintf("%d requests broke Discord's rules, first: %s\n", r.broken, r.first)
}
