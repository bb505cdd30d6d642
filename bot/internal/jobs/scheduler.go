package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"gomokubot/bot/internal/stack"
	"gomokubot/bot/internal/subject"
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

// lane is the workers of one kind of job on one platform. Each has its own, so that slow
// deletions cannot hold up boards, nor one platform another.
type lane struct {
	Kind
	platform string
	behind   *lane

	running map[match.ID]bool
	resting map[match.ID]time.Time
	// next is when to read the queue again. It needs the scheduler's lock.
	next time.Time
}

func (l *lane) hasRoom() bool {
	busy := len(l.running)
	if l.behind != nil {
		busy += len(l.behind.running)
	}
	return busy < l.Workers
}

type finished struct {
	lane *lane
	id   match.ID
	err  error
}

// Scheduler is the one loop that hands due jobs to workers.
type Scheduler struct {
	store    *storage.Store
	clock    *clock.Clock
	logger   *slog.Logger
	woken    chan struct{}
	finished chan finished
	busy     int
	kinds    []Kind

	mu    sync.Mutex
	lanes []*lane
}

// NewScheduler returns a scheduler that knows no kind of job yet.
func NewScheduler(store *storage.Store, clock *clock.Clock, logger *slog.Logger) *Scheduler {
	return &Scheduler{store: store, clock: clock, logger: logger, woken: make(chan struct{}, 1), finished: make(chan finished)}
}

// Register adds kinds of job. Call it before Attach and Run.
func (s *Scheduler) Register(kinds ...Kind) {
	s.kinds = append(s.kinds, kinds...)
	s.addLanes(kinds, "")
}

// Attach starts on a platform's jobs, at any time.
func (s *Scheduler) Attach(platform string) { s.addLanes(s.kinds, platform) }

func (s *Scheduler) addLanes(kinds []Kind, platform string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	byTask := map[storage.Task]*lane{}
	for _, kind := range kinds {
		if kind.PerPlatform == (platform != "") {
			l := &lane{Kind: kind, platform: platform, behind: byTask[kind.Behind], running: map[match.ID]bool{}, resting: map[match.ID]time.Time{}}
			s.lanes, byTask[kind.Task] = append(s.lanes, l), l
		}
	}
	s.wake()
}

func (s *Scheduler) allLanes() []*lane {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lanes
}

func (s *Scheduler) wake() {
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

// Notice wakes the loop for a job that has been stored, unless it will look in time anyway.
func (s *Scheduler) Notice(job storage.Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.lanes {
		if l.Task == job.Task && l.platform == job.Platform && job.Due.Before(l.next) {
			l.next = job.Due
			s.wake()
		}
	}
}

// lookBy brings a lane's next look forward to a time, and returns when that look is.
func (s *Scheduler) lookBy(l *lane, t time.Time) time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.Before(l.next) {
		l.next = t
	}
	return l.next
}

// takeLook reports whether it is time to read a lane's queue. It puts off the next
// look before the reading, so that no job that is stored meanwhile goes unnoticed.
func (s *Scheduler) takeLook(l *lane, now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.next.After(now) {
		return false
	}
	l.next = now.Add(longestSleep)
	if s.store.Shared() {
		l.next = now.Add(pollInterval)
	}
	return true
}

// Run hands out jobs as they fall due. Once ctx ends it finishes what is running or due, and returns.
func (s *Scheduler) Run(ctx context.Context) {
	var backfilling sync.WaitGroup
	defer backfilling.Wait()
	backfilling.Go(func() { s.Backfill(ctx) })
	jobs, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	for stopping := ctx.Done(); ; {
		jumped, now := s.clock.Jumped(), s.clock.Now()
		next := now.Add(longestSleep)
		for _, l := range s.allLanes() {
			// A lane without room is looked at when a worker finishes.
			if jobs.Err() != nil || stopping == nil && l.Optional || !l.hasRoom() {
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
func (s *Scheduler) dispatch(ctx context.Context, l *lane, now time.Time) {
	for id, until := range l.resting {
		if until.After(now) {
			s.lookBy(l, until)
		} else {
			delete(l.resting, id)
		}
	}
	var jobs []storage.Job
	err := s.store.View(func(tx storage.Tx) (err error) {
		jobs, err = tx.Jobs(l.Task, l.platform, l.Workers+len(l.resting))
		return err
	})
	if err != nil {
		if !errors.Is(err, storage.ErrHalted) {
			s.logger.Error("cannot read the owed work", "task", l.Task, "error", err)
		}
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

func (s *Scheduler) attempt(ctx context.Context, l *lane, id match.ID) (err error) {
	stack.Grow()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if s.store.Shared() {
		release, err := s.store.Claim(fmt.Sprint(l.Task, " ", id))
		if err != nil {
			return err
		}
		defer release()
		if err := s.checkDue(l.Task, id); err != nil {
			return err
		}
	}
	// A damaged subject has been set aside by now, and that is logged.
	if err = l.Work(ctx, Job{subject.FromKey(id), l.platform}); errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) {
		return s.store.Update(func(tx storage.Tx) error { return l.dropIfPointless(tx, id) })
	}
	return err
}

// checkDue gives ErrClaimed if another process did the job just before this one claimed it.
func (s *Scheduler) checkDue(task storage.Task, id match.ID) error {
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
	err := subject.FromKey(id).CheckStored(tx)
	if errors.Is(err, storage.ErrNotFound) {
		return tx.Cancel(l.Task, id)
	}
	return cmp.Or(err, ErrNotNow)
}

func (s *Scheduler) release(f finished) {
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
		if !errors.Is(f.err, ErrNotNow) && !errors.Is(f.err, storage.ErrHalted) { // a halt is logged once, where it is found
			s.logger.Error("a job failed and will be tried again", "task", f.lane.Task, "subject", subject.FromKey(f.id), "error", f.err)
		}
	}
}
