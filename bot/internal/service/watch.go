package service

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// How soon a watcher hears of a change that stores no job here, such as a deletion, and of another process's.
const watchInterval, sharedWatchInterval = 2 * time.Second, 250 * time.Millisecond

// watchers knows whom to tell when a match changes.
type watchers struct {
	mu      sync.Mutex
	byMatch map[match.ID]*watched
	// due has the watched matches that are new or that this process has changed, until tellWatchers has told of them.
	due  map[match.ID]bool
	wake chan struct{}
}

func newWatchers() *watchers {
	return &watchers{byMatch: map[match.ID]*watched{}, due: map[match.ID]bool{}, wake: make(chan struct{}, 1)}
}

type watched struct {
	changed map[*func()]bool
	seen    stamp
}

// stamp differs between any two states of a match that a page shows differently.
type stamp struct {
	revision, rematchRevision uint32
	rematch                   match.ID
	deadline                  int64
	black, white              match.Player
}

// Watch calls changed, which must not block, whenever a match or its rematch may have changed, until stop is called.
func (s *Service) Watch(id match.ID, changed func()) (stop func()) {
	w := s.watchers
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byMatch[id] == nil {
		w.byMatch[id] = &watched{changed: map[*func()]bool{}}
		w.markDue(id) // for its first stamp
	}
	one := w.byMatch[id]
	one.changed[&changed] = true
	return sync.OnceFunc(func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if delete(one.changed, &changed); len(one.changed) == 0 {
			delete(w.byMatch, id)
		}
	})
}

// notice is told of every job that is stored, which is how a change in this process shows at once.
func (s *Service) notice(job storage.Job) {
	if job.Task == storage.Deliver {
		s.watchers.tell(job.Match &^ storage.GuestBit)
	}
	s.Jobs.Notice(job)
}

func (w *watchers) tell(id match.ID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byMatch[id] != nil {
		w.markDue(id)
	}
}

func (w *watchers) markDue(id match.ID) {
	w.due[id] = true
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// tellWatchers passes on this process's changes. It notes their stamps first, or else each poll
// would tell of them all again, at once, and hold up the pages of the moves made meanwhile.
func (s *Service) tellWatchers(ctx context.Context) {
	w := s.watchers
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.wake:
		}
		w.mu.Lock()
		ids := slices.Collect(maps.Keys(w.due))
		clear(w.due)
		w.mu.Unlock()
		s.compareStamps(ids, true)
	}
}

// pollWatched looks for the changes that notice does not hear of.
func (s *Service) pollWatched(ctx context.Context) {
	interval := watchInterval
	if s.Store.Shared() {
		interval = sharedWatchInterval
	}
	for ticks := time.Tick(interval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			s.watchers.mu.Lock()
			ids := slices.Collect(maps.Keys(s.watchers.byMatch))
			s.watchers.mu.Unlock()
			s.compareStamps(ids, false)
		}
	}
}

// compareStamps tells the watchers of those matches whose stamps have changed, or with all of every one.
func (s *Service) compareStamps(ids []match.ID, all bool) {
	if len(ids) == 0 {
		return
	}
	stamps := make([]stamp, len(ids))
	err := s.Store.View(func(tx storage.Tx) (err error) {
		tx.Expect(ids)
		for i := 0; i < len(ids) && err == nil; i++ {
			stamps[i], err = stampOf(tx, ids[i])
		}
		return err
	})
	if err != nil { // the players' own requests report what is wrong with the store
		return
	}
	w := s.watchers
	w.mu.Lock()
	defer w.mu.Unlock()
	for i, id := range ids {
		if one := w.byMatch[id]; one != nil && (all || one.seen != stamps[i]) {
			one.seen = stamps[i]
			for changed := range one.changed {
				(*changed)()
			}
		}
	}
}

func stampOf(tx storage.Tx, id match.ID) (stamp, error) {
	m, err := tx.Match(id)
	if errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) {
		return stamp{deadline: -1}, nil
	}
	s := stamp{revision: m.Revision, deadline: m.Deadline.UnixMilli(), black: m.Black, white: m.White}
	if err != nil || m.Phase != match.Over {
		return s, err
	}
	display, err := tx.Display(id)
	if err != nil {
		return s, err
	}
	rematch, err := Rematch(tx, display)
	s.rematch, s.rematchRevision = rematch.ID, rematch.Revision
	return s, err
}

// Rematch returns the rematch that has been proposed or begun after the match with a display, or else the zero Match.
func Rematch(tx storage.Tx, display storage.Display) (match.Match, error) {
	if display.Rematch == 0 {
		return match.Match{}, nil
	}
	m, err := tx.Match(display.Rematch)
	if errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) || err == nil && m.Phase == match.Over && !m.Started() {
		return match.Match{}, nil
	}
	return m, err
}
