package service

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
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
)

// errNotNow rests a job without a word in the log.
var errNotNow = errors.New("the job cannot be done yet")

// lane is the workers of one task on one platform. Each has its own, so that slow
// deletions cannot hold up boards, nor one platform another. work must remove or reschedule its job, or fail.
type lane struct {
	task     storage.Task
	platform string
	workers  int
	work     func(context.Context, match.ID) error
	// optional work is not started during a shutdown.
	optional bool

	// The claims live in memory because bbolt admits one process: after a crash,
	// every job is free at once, with no lease to wait out.
	running map[match.ID]bool
	resting map[match.ID]time.Time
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
	lanes    []lane
	woken    chan struct{}
	finished chan finished
	busy     int
}

func newScheduler(store *storage.Store, clock *clock.Clock, logger *slog.Logger) *scheduler {
	return &scheduler{store: store, clock: clock, logger: logger, woken: make(chan struct{}, 1), finished: make(chan finished)}
}

// add must come before run.
func (s *scheduler) add(platform string, lanes ...lane) {
	for _, l := range lanes {
		l.platform, l.running, l.resting = platform, map[match.ID]bool{}, map[match.ID]time.Time{}
		s.lanes = append(s.lanes, l)
	}
}

// wake tells the loop that the stored jobs have changed.
func (s *scheduler) wake() {
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

func (s *scheduler) run(ctx context.Context) {
	jobs, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	for stopping := ctx.Done(); ; {
		sleep, jumped := longestSleep, s.clock.Jumped()
		for i := 0; i < len(s.lanes) && jobs.Err() == nil; i++ {
			if l := &s.lanes[i]; stopping != nil || !l.optional {
				sleep = min(sleep, s.dispatch(jobs, l))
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
		case <-time.After(sleep):
		}
	}
}

// dispatch starts a lane's due jobs, and returns how long until it should look again.
func (s *scheduler) dispatch(ctx context.Context, l *lane) time.Duration {
	now := s.clock.Now()
	sleep := longestSleep
	for id, until := range l.resting {
		if until.After(now) {
			sleep = min(sleep, until.Sub(now))
		} else {
			delete(l.resting, id)
		}
	}
	if len(l.running) == l.workers {
		return sleep
	}
	var jobs []storage.Job
	err := s.store.View(func(tx storage.Tx) (err error) {
		jobs, err = tx.Jobs(l.task, l.platform, l.workers+len(l.resting))
		return err
	})
	if err != nil {
		s.logger.Error("cannot read the owed work", "task", l.task, "error", err)
		return failurePause
	}
	for _, job := range jobs {
		_, rests := l.resting[job.Match]
		switch {
		case job.Due.After(now):
			return min(sleep, job.Due.Sub(now))
		case !rests && !l.running[job.Match] && len(l.running) < l.workers:
			l.running[job.Match] = true
			s.busy++
			go func() { s.finished <- finished{l, job.Match, l.attempt(ctx, job.Match)} }()
		}
	}
	return sleep
}

func (l *lane) attempt(ctx context.Context, id match.ID) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return l.work(ctx, id)
}

func (s *scheduler) release(f finished) {
	delete(f.lane.running, f.id)
	s.busy--
	if f.err == nil {
		return
	}
	f.lane.resting[f.id] = s.clock.Now().Add(failurePause)
	// A match that is not found has just been deleted, and its jobs with it.
	if !errors.Is(f.err, errNotNow) && !errors.Is(f.err, storage.ErrNotFound) {
		s.logger.Error("a job failed and will be tried again", "task", f.lane.task, "match", f.id, "error", f.err)
	}
}
