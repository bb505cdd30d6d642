package load

import (
	"fmt"
	"io"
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

func (r *referee) verdict() BrokenRules {
	r.mu.Lock()
	defer r.mu.Unlock()
	return BrokenRules{r.broken, r.first}
}

// BrokenRules counts the requests that a correct bot would not have sent, late ones included.
type BrokenRules struct {
	Count int
	First string
}

func (b BrokenRules) write(out io.Writer) {
	if b.Count > 0 {
		fmt.Fprintf(out, "%d requests broke Discord's rules, first: %s\n", b.Count, b.First)
	}
}
