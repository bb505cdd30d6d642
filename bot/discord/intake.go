package discord

import (
	"context"
	"sync"

	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/stack"
)

// intakeBounds are the most goroutines and interactions that an intake holds.
type intakeBounds struct {
	// handlers pass requests to the Core. Responders give the first response to those that have to wait.
	handlers, responders int
	// backlog bounds the requests that wait for a handler: the live ones, and again the others.
	backlog fair.Bounds
	// unanswered bounds the interactions that wait for a responder. Any more would be too late for Discord.
	unanswered int
}

// defaultBounds let a backlog clear in well under a minute on one CPU.
var defaultBounds = intakeBounds{
	handlers: 128, responders: 256, backlog: fair.Bounds{Member: 4, Server: 1024, All: 3072}, unanswered: 8192,
}

// task is an interaction as the intake sees it. Either run or turnAway is called, once.
type task struct {
	owner fair.Owner
	// live tasks go first. One that cannot be deferred is run at once or not at all.
	live, deferrable bool
	run, turnAway    func()
	// deferIt is called, beside or before run, for a task that waits.
	deferIt func()
}

// intake bounds the goroutines that interactions take, however many come at once.
type intake struct {
	bounds intakeBounds

	mu                   sync.Mutex
	handlers, responders int
	live, others         *fair.Backlog[task]
	// unanswered holds the first responses that are owed, the oldest first.
	unanswered chan func()
	closed     bool
	running    sync.WaitGroup
}

func newIntake(bounds intakeBounds) *intake {
	return &intake{bounds: bounds, live: fair.NewBacklog[task](bounds.backlog), others: fair.NewBacklog[task](bounds.backlog), unanswered: make(chan func(), bounds.unanswered)}
}

// add never waits. It reports false if the task will get no response, since the intake is closed or full.
func (in *intake) add(t task) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.closed || len(in.unanswered) == in.bounds.unanswered {
		return false
	}
	if in.handlers < in.bounds.handlers {
		in.handlers++
		in.running.Go(func() {
			stack.Grow()
			runAll(t.run, in.nextRequest)
		})
		return true
	}
	backlog, respond := in.others, t.turnAway
	if t.live {
		backlog = in.live
	}
	if t.deferrable && backlog.Push(t.owner, t) {
		respond = t.deferIt
	}
	if in.responders == in.bounds.responders {
		in.unanswered <- respond
		return true
	}
	in.responders++
	in.running.Go(func() { runAll(respond, in.nextResponse) })
	return true
}

func runAll(work func(), next func() func()) {
	for ; work != nil; work = next() {
		work()
	}
}

// nextRequest returns a handler's next work, or nil if the handler is to end.
func (in *intake) nextRequest() func() {
	in.mu.Lock()
	defer in.mu.Unlock()
	t, ok := in.live.Pop()
	if !ok {
		t, ok = in.others.Pop()
	}
	switch {
	case !ok:
		in.handlers--
		return nil
	case in.closed:
		return t.turnAway
	default:
		return t.run
	}
}

// nextResponse returns a responder's next work, or nil if the responder is to end.
func (in *intake) nextResponse() func() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.unanswered) == 0 {
		in.responders--
		return nil
	}
	return <-in.unanswered
}

// close turns away what has not begun, and reports whether the rest has ended before ctx.
func (in *intake) close(ctx context.Context) bool {
	in.mu.Lock()
	in.closed = true
	in.mu.Unlock()

	done := make(chan struct{})
	go func() {
		in.running.Wait()
		close(done)
	}()
	select {
	case <-done:
		return true
	case <-ctx.Done():
		return false
	}
}
