// Package work does all that is costly for the bot: searches, pictures and long readings. Each
// piece names its owner, and waits for its turn in a fair queue. No other package under bot may
// call the engine or draw a picture, and a test holds that, so no feature can go around the queues.
package work

import (
	"context"
	"runtime"
	"time"

	"gomokubot/bot/internal/fair"
)

// Options size the Workers.
type Options struct {
	// Searches is how many run at once.
	Searches int
	// MemberTime and ServerTime are the allowances of long work in an hour; zero is no limit.
	MemberTime, ServerTime time.Duration
}

// Workers does the work. Its methods may be called concurrently.
type Workers struct {
	// long is for searches and replays, quick for pictures, and reading for records and lists of games.
	// They are apart so that a board waits only for other pictures, which take milliseconds.
	long, quick, reading *fair.Queue
	// pages is for board pages, which take far less than a picture, and so wait for none.
	pages *fair.Queue
	// members and servers count milliseconds in the long queue.
	members, servers *fair.Meter
	// asked and reviews bound the long work that may be refused. Other work is
	// bounded by the requests or the jobs that it is part of.
	asked, reviews *fair.Gate
}

// New returns workers that have nothing to do yet.
func New(options Options) *Workers {
	searches := max(options.Searches, 1)
	return &Workers{
		long: fair.NewQueue(searches), quick: fair.NewQueue(runtime.GOMAXPROCS(0)),
		reading: fair.NewQueue(runtime.GOMAXPROCS(0) - 1), // leaves a CPU for boards
		pages:   fair.NewQueue(runtime.GOMAXPROCS(0)),
		members: fair.NewMeter(int(options.MemberTime.Milliseconds()), time.Hour),
		servers: fair.NewMeter(int(options.ServerTime.Milliseconds()), time.Hour),
		asked:   fair.NewGate(fair.Bounds{Member: 2, Server: 16, All: 64}),
		reviews: fair.NewGate(fair.Bounds{Member: 2, Server: 6, All: 64}),
	}
}

// Waiting returns how many pieces of long work have no worker yet.
func (w *Workers) Waiting() int { return w.long.Waiting() }

// Read runs a request's reading of many games, or of a record. It fails with ErrBusy if its turn does not come.
func (w *Workers) Read(ctx context.Context, owner fair.Owner, read func() error) error {
	return runInTurn(ctx, w.reading, fair.Task{Owner: owner, Class: fair.Asked}, read)
}

// ComposePage runs the making of a board page. It fails with ErrBusy if its turn does not come.
func (w *Workers) ComposePage(ctx context.Context, owner fair.Owner, class fair.Class, compose func()) error {
	return runInTurn(ctx, w.pages, fair.Task{Owner: owner, Class: class}, func() error {
		compose()
		return nil
	})
}

func runInTurn(ctx context.Context, queue *fair.Queue, task fair.Task, work func() error) error {
	turn := queue.Join(task)
	defer turn.Leave()
	if _, err := turn.Wait(ctx); err != nil {
		return ErrBusy
	}
	return work()
}

// longestAsked leaves time to answer within what the platforms give a request.
const longestAsked = 15 * time.Second

// runAsked does long work that a request waits for. It fails with ErrBusy or a SpentError, or else as work does.
func (w *Workers) runAsked(ctx context.Context, owner fair.Owner, interruptible bool, work func(context.Context) error) (err error) {
	reservation, err := w.reserve(w.asked, owner, askedEstimate)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, longestAsked)
	defer cancel()
	turn := w.long.Join(fair.Task{Owner: owner, Class: fair.Asked, Interruptible: interruptible})
	defer func() { reservation.settle(turn.Leave()) }()
	if !runToEnd(ctx, turn, func(ctx context.Context) { err = work(ctx) }) {
		return ErrBusy
	}
	return err
}

// runToEnd runs a step again each time that it is interrupted. It reports false if ctx ends first.
func runToEnd(ctx context.Context, turn *fair.Turn, step func(context.Context)) bool {
	for {
		working, err := turn.Wait(ctx)
		if err != nil {
			return false
		}
		step(working)
		if working.Err() == nil {
			return true
		}
	}
}
