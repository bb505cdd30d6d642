package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"gomokubot/game/match"
	"gomokubot/internal/clock"
	"gomokubot/storage"
)

const (
	// failurePause rests a job that failed without being able to reschedule
	// itself, as when the disk is full.
	failurePause = 5 * time.Second
	// drainLimit bounds a shutdown. With a platform's own, it fits in the 10 s that
	// Docker allows. What is left then stays stored for the next start.
	drainLimit = 5 * time.Second
	// longestSleep keeps a change of the system's clock from stalling the loop.
	longestSleep = time.Minute
	// pollInterval is how soon a process sees the work that another has stored, or has died over.
	// PostgreSQL's NOTIFY would be quicker, but makes every commit wait for the one before.
	pollInterval = 500 * time.Millisecond
)

// errNotNow rests a job without a word in the log.
var errNotNow = errors.New("the job cannot be done yet")

// lane is the workers of one task on one platform. Each has its own, so that slow
// deletions cannot hold up boards, nor one platform another. work must remove or reschedule its job, or fail.
type lane struct {
	queue
	workers int
	work    func(context.Context, match.ID) error
	// exists fails with storage.ErrNotFound if a job's subject is gone.
	exists func(storage.Tx, match.ID) error
	// optional work is not started during a shutdown.
	optional bool
	// behind is a lane that goes first: each of its busy workers idles one of these.
	behind *lane

	running map[match.ID]bool
	resting map[match.ID]time.Time
	// next is when to read the queue again. It needs the scheduler's lock.
	next time.Time
}

type queue struct {
	task     storage.Task
	platform string
}

func (l *lane) hasRoom() bool {
	busy := len(l.running)
	if l.behind != nil {
		busy += len(l.behind.running)
	}
	return busy < l.workers
}

type finished struct {
	lane *lane
	id   match.ID
	err  error
}

// scheduler is the one loop that hands due jobs to workers.
type scheduler struct {
	store    *storage.Store
	clock    *clock.Clock
	logger   *slog.Logger
	woken    chan struct{}
	finished chan finished
	busy     int

	mu    sync.Mutex
	lanes []*lane
}

func newScheduler(store *storage.Store, clock *clock.Clock, logger *slog.Logger) *scheduler {
	return &scheduler{store: store, clock: clock, logger: logger, woken: make(chan struct{}, 1), finished: make(chan finished)}
}

func (s *scheduler) add(lanes ...*lane) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range lanes {
		l.running, l.resting = map[match.ID]bool{}, map[match.ID]time.Time{}
		s.lanes = append(s.lanes, l)
	}
	s.wake()
}

func (s *scheduler) allLanes() []*lane {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lanes
}

func (s *scheduler) wake() {
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

// notice wakes the loop for a job that has been stored, unless it will look in time anyway.
func (s *scheduler) notice(job storage.Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.lanes {
		if l.queue == (queue{job.Task, job.Platform}) && job.Due.Before(l.next) {
			l.next = job.Due
			s.wake()
		}
	}
}

// lookBy brings a lane's next look forward to a time, and returns when that look is.
func (s *scheduler) lookBy(l *lane, t time.Time) time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.Before(l.next) {
		l.next = t
	}
	return l.next
}

// takeLook reports whether it is time to read a lane's queue. It puts off the next
// look before the reading, so that no job that is stored meanwhile goes unnoticed.
func (s *scheduler) takeLook(l *lane, now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.next.After(now) {
		return false
	}
	if l.next = now.Add(longestSleep); s.store.Shared() {
		l.next = now.Add(pollInterval)
	}
	return true
}

func (s *scheduler) run(ctx context.Context) {
	jobs, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	for stopping := ctx.Done(); ; {
		jumped, now := s.clock.Jumped(), s.clock.Now()
		next := now.Add(longestSleep)
		for _, l := range s.allLanes() {
			// A lane without room is looked at when a worker finishes.
			if jobs.Err() != nil || stopping == nil && l.optional || !l.hasRoom() {
				continue
			}
			if s.takeLook(l, now) {
				s.dispatch(jobs, l, now)
			}
			if look := s.lookBy(l, now.Add(longestSleep)); look.Before(next) {
				next = look
			}
		}
		if stopping == nil && s.busy == 0 {
			return
		}
		select {
		case <-stopping:
			stopping = nil
			defer time.AfterFunc(drainLimit, abandon).Stop()
		case f := <-s.finished:
			s.release(f)
		case <-s.woken:
		case <-jumped:
		case <-time.After(next.Sub(s.clock.Now())):
		}
	}
}

// dispatch starts a lane's due jobs, and notes when it should look again.
func (s *scheduler) dispatch(ctx context.Context, l *lane, now time.Time) {
	for id, until := range l.resting {
		if until.After(now) {
			s.lookBy(l, until)
		} else {
			delete(l.resting, id)
		}
	}
	var jobs []storage.Job
	err := s.store.View(func(tx storage.Tx) (err error) {
		jobs, err = tx.Jobs(l.task, l.platform, l.workers+len(l.resting))
		return err
	})
	if err != nil {
		s.logger.Error("cannot read the owed work", "task", l.task, "error", err)
		s.mu.Lock()
		defer s.mu.Unlock()
		l.next = now.Add(failurePause)
		return
	}
	for _, job := range jobs {
		switch _, rests := l.resting[job.Match]; {
		case job.Due.After(now) || !l.hasRoom():
			s.lookBy(l, job.Due)
			return
		case !rests && !l.running[job.Match]:
			l.running[job.Match] = true
			s.busy++
			go func() { s.finished <- finished{l, job.Match, s.attempt(ctx, l, job.Match)} }()
		}
	}
}

func (s *scheduler) attempt(ctx context.Context, l *lane, id match.ID) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if s.store.Shared() {
		release, err := s.store.Claim(fmt.Sprint(l.task, " ", id))
		if err != nil {
			return err
		}
		defer release()
		if err := s.checkDue(l.task, id); err != nil {
			return err
		}
	}
	// A damaged match has been set aside by now, and that is logged.
	if err = l.work(ctx, id); errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) {
		return s.store.Update(func(tx storage.Tx) error { return l.dropIfPointless(tx, id) })
	}
	return err
}

// checkDue gives ErrClaimed if another process did the job just before this one claimed it.
func (s *scheduler) checkDue(task storage.Task, id match.ID) error {
	return s.store.View(func(tx storage.Tx) error {
		job, err := tx.Job(task, id)
		if errors.Is(err, storage.ErrNotFound) || err == nil && job.Due.After(s.clock.Now()) {
			return storage.ErrClaimed
		}
		return err
	})
}

// dropIfPointless removes a job whose subject is gone. As a rule they go together, but damage can part them.
func (l *lane) dropIfPointless(tx storage.Tx, id match.ID) error {
	err := l.exists(tx, id)
	if errors.Is(err, storage.ErrNotFound) {
		return tx.Cancel(l.task, id)
	}
	return cmp.Or(err, errNotNow)
}

func (s *scheduler) release(f finished) {
	delete(f.lane.running, f.id)
	s.busy--
	now := s.clock.Now()
	s.lookBy(f.lane, now)
	switch {
	case f.err == nil:
	case errors.Is(f.err, storage.ErrClaimed):
		f.lane.resting[f.id] = now.Add(pollInterval)
	default:
		f.lane.resting[f.id] = now.Add(failurePause)
		if !errors.Is(f.err, errNotNow) && !errors.Is(f.err, storage.ErrHalted) { // a halt is logged once, where it is found
			s.logger.Error("a job failed and will be tried again", "task", f.lane.task, "match", f.id, "error", f.err)
		}
	}
}
