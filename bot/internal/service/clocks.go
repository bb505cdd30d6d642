package service

import (
	"context"
	"errors"
	"math"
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
	// In a shared database the pulse also tells a process that comes online whether another
	// is. So it is quick, and only the silence of several pulses counts as an outage.
	sharedPulseInterval = 2 * time.Second
	sharedBlip          = 3 * sharedPulseInterval
	// noticeable is an outage after which the deadlines on the boards are corrected.
	// Until then they show a little early, which harms nobody.
	noticeable = time.Minute
	// frozen is a gap between pulses that means that the machine slept, or the process was paused.
	frozen = 2 * pulseInterval
)

// reach is how a platform stands while this process is online there.
type reach int

const (
	// returning means that an outage may have to be made up for. Until then, no clock runs out.
	returning reach = iota
	// stalled is returning, after a failure to save that has been logged.
	stalled
	running
)

// presence knows on which platforms players can reach the bot.
type presence struct {
	mu     sync.RWMutex
	online map[string]reach
	// awake is when the process last knew itself to be running, in Unix seconds. It
	// goes by the wall clock, because the monotonic one stops while a machine sleeps.
	awake atomic.Int64
}

// SetOnline starts or stops a platform's clocks. Starting them gives back the time
// since they last ran in any process, whether the process or only its connection was down.
func (s *Service) SetOnline(platform string, online bool) {
	s.catchUp()
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	if _, was := s.presence.online[platform]; was == online {
		return
	}
	if s.presence.online == nil {
		s.presence.online = map[string]reach{}
	}
	// In a shared database the last pulse will do for going offline. Otherwise the moments
	// online of several processes could hide an outage between them.
	if online || !s.Store.Shared() {
		s.notePresence(platform)
	}
	if !online {
		delete(s.presence.online, platform)
	}
}

// pulse keeps a recent time on disk, from which an outage is counted after a crash.
func (s *Service) pulse(ctx context.Context) {
	interval := pulseInterval
	if s.Store.Shared() {
		interval = sharedPulseInterval
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.Clock.Jumped():
		case <-time.After(interval):
		}
		s.beat()
	}
}

func (s *Service) beat() {
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	slept := s.hasSlept()
	for platform := range s.presence.online {
		if slept {
			s.presence.online[platform] = returning
		}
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

// notePresence needs the presence's lock. The credit and the new time are saved
// together, so of several processes that come back, only the first finds an outage.
func (s *Service) notePresence(platform string) {
	was, shortest := s.presence.online[platform], blip
	if s.Store.Shared() {
		shortest = sharedBlip
	}
	err := s.Store.Update(func(tx storage.Tx) error {
		now := s.Clock.Now()
		last, err := tx.LastOnline(platform)
		switch {
		case err != nil || was == running || last.IsZero():
		case now.Sub(last) <= shortest && s.Store.Shared():
			return nil // it may yet grow into an outage; if not, the next pulse is soon enough
		case now.Sub(last) > shortest:
			err = errors.Join(credit(tx, platform, last, now), resumeDeliveries(tx, platform, now))
		}
		return errors.Join(err, tx.PutLastOnline(platform, now), tx.ForgetEvents(now))
	})
	if s.presence.online[platform] = running; err != nil {
		// While nothing can be saved nobody can move, so this is an outage too.
		if s.presence.online[platform] = stalled; was != stalled {
			s.Logger.Error("cannot save the time, so the clocks stand still", "platform", platform, "error", err)
		}
	}
}

func credit(tx storage.Tx, platform string, from, to time.Time) error {
	live, err := tx.LiveOnPlatform(platform)
	if err != nil {
		return err
	}
	for _, m := range live {
		err := put(tx, m.Credit(from, to))
		if err == nil && !m.HasAI() && to.Sub(from) >= noticeable {
			err = outdate(tx, m, to)
		}
		if err != nil && !errors.Is(err, storage.ErrDamaged) { // one game's damage must not cost the others their time
			return err
		}
	}
	return nil
}

// outdate has the deadline on a match's board corrected.
func outdate(tx storage.Tx, m match.Match, now time.Time) error {
	display, err := tx.Display(m.ID)
	if err != nil {
		return err
	}
	display.Outdated = true
	return errors.Join(tx.PutDisplay(m.ID, display), tx.Schedule(storage.Tidy.On(m, now)))
}

// resumeDeliveries cuts short the waits that an outage has drawn out, since the clocks now run again.
func resumeDeliveries(tx storage.Tx, platform string, now time.Time) error {
	jobs, err := tx.Jobs(storage.Deliver, platform, math.MaxInt)
	for _, job := range jobs {
		if err == nil && job.Due.After(now.Add(headStart)) {
			job.Due = now
			err = tx.Schedule(job)
		}
	}
	return err
}

// tick does what time has brought about for a match.
func (s *Service) tick(_ context.Context, id match.ID) error {
	s.catchUp()
	// Holding the lock keeps an outage from beginning, or being credited, halfway through.
	s.presence.mu.RLock()
	defer s.presence.mu.RUnlock()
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
		case s.presence.online[m.Place.Platform] != running:
			return errNotNow
		}
		_, err = s.save(tx, next, now)
		return err
	})
}
