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
	if r.broken++; r.broken == 1 {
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

func (r *referee) verdict() (broken int, first string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.broken, r.first
}
