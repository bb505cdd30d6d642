package service

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// pulseInterval is the most that a crash can add to the time given back.
	pulseInterval = 15 * time.Second
	// blip is an outage too short to be worth rewriting every live match for.
	blip = 2 * time.Second
	// noticeable is an outage after which the deadlines on the boards are corrected.
	// Until then they show a little early, which harms nobody.
	noticeable = time.Minute
	// frozen is a gap between pulses that means that the machine slept, or the process was paused.
	frozen = 2 * pulseInterval
)

// presence knows on which platforms players can reach the bot.
type presence struct {
	mu sync.Mutex
	// online holds the platforms that are, and whether their last outage has been made up for.
	online map[string]bool
	// awake is when the process last knew itself to be running, in Unix seconds. It
	// goes by the wall clock, because the monotonic one stops while a machine sleeps.
	awake atomic.Int64
}

// SetOnline starts or stops a platform's clocks. Starting them gives back the time
// since they last ran, whether the process or only its connection was down.
func (s *Service) SetOnline(platform string, online bool) {
	s.catchUp()
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	if _, was := s.presence.online[platform]; was == online {
		return
	}
	if s.presence.online == nil {
		s.presence.online = map[string]bool{}
	}
	if s.notePresence(platform); !online {
		delete(s.presence.online, platform)
	}
}

// pulse keeps a recent time on disk, from which an outage is counted after a crash.
func (s *Service) pulse(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.Clock.Jumped():
		case <-time.After(pulseInterval):
		}
		s.beat()
	}
}

func (s *Service) beat() {
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	slept := s.hasSlept()
	for platform, credited := range s.presence.online {
		s.presence.online[platform] = credited && !slept
		s.notePresence(platform)
	}
	s.presence.awake.Store(time.Now().Unix())
}

func (s *Service) hasSlept() bool { return time.Since(time.Unix(s.presence.awake.Load(), 0)) > frozen }

// catchUp gives back the time of a sleep before anything is judged by the clock.
func (s *Service) catchUp() {
	if s.hasSlept() {
		s.beat()
	}
}

// notePresence needs the presence's lock.
func (s *Service) notePresence(platform string) {
	credited := s.presence.online[platform]
	err := s.update(func(tx storage.Tx, now time.Time) error {
		last, err := tx.LastOnline(platform)
		if err == nil && !credited && !last.IsZero() && now.Sub(last) > blip {
			err = credit(tx, platform, last, now)
		}
		return errors.Join(err, tx.PutLastOnline(platform, now))
	})
	if err != nil {
		s.Logger.Error("cannot save the time, so downtime may be miscounted", "platform", platform, "error", err)
	}
	s.presence.online[platform] = credited || err == nil
	s.scheduler.wake()
}

func credit(tx storage.Tx, platform string, from, to time.Time) error {
	live, err := tx.LiveOnPlatform(platform)
	if err != nil {
		return err
	}
	for _, m := range live {
		if err := put(tx, m.Credit(from, to)); err != nil {
			return err
		}
		if m.HasAI() || to.Sub(from) < noticeable {
			continue
		}
		display, err := tx.Display(m.ID)
		display.Outdated = true
		if err := errors.Join(err, tx.PutDisplay(m.ID, display), tx.Schedule(storage.Tidy.On(m, to))); err != nil {
			return err
		}
	}
	return nil
}

// tick does what time has brought about for a match.
func (s *Service) tick(_ context.Context, id match.ID) error {
	s.catchUp()
	// Holding the lock keeps an outage from beginning, or being credited, halfway through.
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	return s.update(func(tx storage.Tx, now time.Time) error {
		m, err := tx.Match(id)
		if err != nil {
			return err
		}
		next, changed := m.Tick(now)
		switch {
		case isOrphan(m):
			return tx.DeleteMatch(m)
		case !changed:
			return put(tx, m)
		case !s.presence.online[m.Place.Platform]:
			return errNotNow
		}
		_, err = s.save(tx, next, now)
		return err
	})
}
