package ai

import (
	"context"
	"slices"
	"sync"

	"gomokubot/game"
)

// Pool bounds how many threads search at once. Callers wait their turn in order,
// except that those of ChooseWhenIdle are always behind the rest.
//
// Deprecated: The bot has a queue of its own. Call Choose and Swap2, and bound the callers.
type Pool struct {
	workers int

	mu   sync.Mutex
	free int
	// urgent and idle wait for workers; borrowers are the idle requests that have one.
	urgent, idle, borrowers []*request
}

// request is one search's need for workers.
type request struct {
	workers int
	granted chan struct{}
	// cutShort is set for an idle request, which gives way to the urgent ones.
	cutShort context.CancelFunc
}

// NewPool returns a pool of at least one worker.
func NewPool(workers int) *Pool {
	workers = max(workers, 1)
	return &Pool{workers: workers, free: workers}
}

// Choose is like the package's Choose, once a worker is free for each of the level's
// threads; its time counts from then. If ctx ends before that, it returns ctx's error.
func (p *Pool) Choose(ctx context.Context, g game.Game, level Level, seed uint64) (game.Point, error) {
	level.Threads = min(max(level.Threads, 1), p.workers)
	release, err := p.acquire(ctx, level.Threads, nil)
	if err != nil {
		return game.Point{}, err
	}
	defer release()
	return Choose(ctx, g, level, seed)
}

// Swap2 is like the package's Swap2, and waits for its one worker as Choose does.
func (p *Pool) Swap2(ctx context.Context, g game.Game, level Level, seed uint64) (decision Swap2Decision, err error) {
	err = p.Do(ctx, func() (err error) {
		decision, err = Swap2(ctx, g, level, seed)
		return err
	})
	return decision, err
}

// ChooseWhenIdle is Choose for a game that nobody is playing in. It starts only
// when a worker is free and no Choose or Swap2 is waiting, and uses one thread.
// As soon as one of those needs its worker, it returns its best move so far.
func (p *Pool) ChooseWhenIdle(ctx context.Context, g game.Game, level Level, seed uint64) (move game.Point, err error) {
	level.Threads = 1
	ran := false
	p.borrow(ctx, func(ctx context.Context) {
		ran = true
		move, err = Choose(ctx, g, level, seed)
	})
	if !ran {
		return move, ctx.Err()
	}
	return move, err
}

// Do runs work on one worker, which it waits for as Choose does.
func (p *Pool) Do(ctx context.Context, work func() error) error {
	release, err := p.acquire(ctx, 1, nil)
	if err != nil {
		return err
	}
	defer release()
	return work()
}

// DoWhenIdle runs work on a worker that no player needs. Each time that a player
// cuts it short, it runs again later, until it has run to its end or ctx ends.
func (p *Pool) DoWhenIdle(ctx context.Context, work func(context.Context)) {
	for done := false; !done && ctx.Err() == nil; {
		done = p.borrow(ctx, work)
	}
}

// borrow reports whether work ran without being cut short.
func (p *Pool) borrow(ctx context.Context, work func(context.Context)) bool {
	working, cutShort := context.WithCancel(ctx)
	defer cutShort()
	release, err := p.acquire(ctx, 1, cutShort)
	if err != nil {
		return false
	}
	defer release()
	work(working)
	return working.Err() == nil
}

// acquire waits for workers, behind the urgent requests if it is given a way to cut the search short.
func (p *Pool) acquire(ctx context.Context, workers int, cutShort context.CancelFunc) (release func(), _ error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r := &request{workers, make(chan struct{}), cutShort}
	p.enter(r)
	select {
	case <-r.granted:
		return func() { p.leave(r) }, nil
	case <-ctx.Done():
		p.leave(r)
		return nil, ctx.Err()
	}
}

func (p *Pool) enter(r *request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r.cutShort == nil {
		p.urgent = append(p.urgent, r)
	} else {
		p.idle = append(p.idle, r)
	}
	p.dispatch()
}

// leave withdraws a request, and takes back its workers if it has them.
func (p *Pool) leave(r *request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case <-r.granted:
		p.free += r.workers
	default:
	}
	for _, list := range []*[]*request{&p.urgent, &p.idle, &p.borrowers} {
		*list = slices.DeleteFunc(*list, func(other *request) bool { return other == r })
	}
	p.dispatch()
}

// dispatch hands out the free workers, and recalls as many as the urgent requests still lack.
func (p *Pool) dispatch() {
	for len(p.urgent) > 0 && p.urgent[0].workers <= p.free {
		p.grantFirst(&p.urgent)
	}
	for len(p.urgent) == 0 && len(p.idle) > 0 && p.free > 0 {
		p.borrowers = append(p.borrowers, p.grantFirst(&p.idle))
	}
	lacking := -p.free
	for _, r := range p.urgent {
		lacking += r.workers
	}
	// The oldest have had the most time, and include any that are stopping already.
	for _, r := range p.borrowers[:min(max(lacking, 0), len(p.borrowers))] {
		r.cutShort()
	}
}

func (p *Pool) grantFirst(queue *[]*request) *request {
	r := (*queue)[0]
	*queue = slices.Delete(*queue, 0, 1)
	p.free -= r.workers
	close(r.granted)
	return r
}
