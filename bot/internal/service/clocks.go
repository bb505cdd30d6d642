package service

import (
	"context"
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// pulseInterval is the most that a crash can add to the time given back.
	pulseInterval = 15 * time.Second
	// minOutage is the shortest that is worth rewriting every live match for.
	minOutage = 2 * time.Second
	// In a shared database the pulse also tells a process that comes online whether another
	// is. So it is quick, and only the silence of several pulses counts as an outage.
	sharedPulseInterval = 2 * time.Second
	sharedMinOutage     = 3 * sharedPulseInterval
	// noticeable is an outage after which the deadlines on all boards are corrected at once. After a shorter
	// one, such as a restart, a board is corrected only if it is still up correctionLead before its deadline.
	noticeable, correctionLead = time.Minute, time.Hour
	// wakeInterval is how often the process notes, in memory, that it is running. A gap
	// of longestGap means that the machine slept, or that the process was paused.
	wakeInterval, longestGap = time.Second, time.Second + minOutage
)

// platformState is how a platform stands while this process is online there.
type platformState int

const (
	// returning means that an outage may have to be made up for. Until then, no clock runs out.
	returning platformState = iota
	// stalled is returning, after a failure to save that has been logged.
	stalled
	running
)

// presence knows on which platforms players can reach the bot.
type presence struct {
	mu     sync.RWMutex
	online map[string]platformState
	// awake is when the process last knew itself to be running, in Unix milliseconds. It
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
		s.presence.online = map[string]platformState{}
	}
	// In a shared database the last pulse will do for going offline. Otherwise the moments
	// online of several processes could hide an outage between them.
	if online || !s.Store.Shared() {
		s.notePresence(platform, time.Time{})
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
	for beats, wakes := time.Tick(interval), time.Tick(wakeInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-s.Clock.Jumped():
			s.beat()
		case <-beats:
			s.beat()
		case <-wakes:
			s.catchUp()
		}
	}
}

func (s *Service) beat() {
	s.catchUp()
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	for platform := range s.presence.online {
		s.notePresence(platform, time.Time{})
	}
}

// catchUp gives back the time of a pause before anything is judged by the clock.
func (s *Service) catchUp() {
	now, last := time.Now().UnixMilli(), s.presence.awake.Load()
	if now-last <= longestGap.Milliseconds() {
		s.presence.awake.CompareAndSwap(last, now)
		return
	}
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	gap := time.Since(time.UnixMilli(s.presence.awake.Load()))
	if gap <= longestGap { // another goroutine was quicker
		return
	}
	for platform, was := range s.presence.online {
		var began time.Time
		if was == running {
			began, s.presence.online[platform] = s.Clock.Now().Add(-gap), returning
		}
		s.notePresence(platform, began)
	}
	s.presence.awake.Store(time.Now().UnixMilli())
}

// notePresence needs the presence's lock. The credit and the new time are saved
// together, so of several processes that come back, only the first finds an outage.
// An outage counts from the last pulse, or from began if that is known and later.
func (s *Service) notePresence(platform string, began time.Time) {
	was, shortest := s.presence.online[platform], s.shortestOutage()
	err := s.Store.Update(func(tx storage.Tx) error {
		now := s.Clock.Now()
		last, err := tx.LastOnline(platform)
		if began.After(last) {
			last = began
		}
		switch {
		case err != nil || was == running || last.IsZero():
		case now.Sub(last) <= shortest && s.Store.Shared():
			return nil // it may yet grow into an outage; if not, the next pulse is soon enough
		case now.Sub(last) > shortest:
			err = errors.Join(credit(tx, platform, last, now), s.creditActivities(tx, platform, last, now), resumeDeliveries(tx, platform, now))
		}
		return errors.Join(err, tx.PutLastOnline(platform, now), tx.ForgetEvents(now))
	})
	s.presence.online[platform] = running
	if err != nil {
		// While nothing can be saved nobody can move, so this is an outage too.
		s.presence.online[platform] = stalled
		if was != stalled {
			s.Logger.Error("cannot save the time, so the clocks stand still", "platform", platform, "error", err)
		}
	}
}

func (s *Service) shortestOutage() time.Duration {
	if s.Store.Shared() {
		return sharedMinOutage
	}
	return minOutage
}

func credit(tx storage.Tx, platform string, from, to time.Time) error {
	live, err := tx.LiveOnPlatform(platform)
	if err != nil {
		return err
	}
	for _, m := range live {
		err := put(tx, m.Credit(from, to))
		for _, key := range storage.BoardKeys(m) {
			if err == nil && (!m.HasAI() || m.Timer.Running) {
				err = delivery.Outdate(tx, subject.FromKey(key), platform, correctionTime(m, from, to))
			}
		}
		if err != nil && !errors.Is(err, storage.ErrDamaged) { // one game's damage must not cost the others their time
			return err
		}
	}
	return nil
}

// correctionTime returns when a board must stop showing the deadlines that it had before an outage.
func correctionTime(m match.Match, from, to time.Time) time.Time {
	shown := m.Deadline
	if !m.OfferDeadline.IsZero() && m.OfferDeadline.Before(shown) {
		shown = m.OfferDeadline
	}
	if soon := shown.Add(-correctionLead); to.Sub(from) < noticeable && soon.After(to) {
		return soon
	}
	return to
}

// resumeDeliveries cuts short the waits that an outage has drawn out, since the clocks now run again.
func resumeDeliveries(tx storage.Tx, platform string, now time.Time) error {
	return errors.Join(hasten(tx, storage.Deliver, platform, now, HeadStart), hasten(tx, storage.Call, platform, now, longestPatience))
}

// hasten makes those of a task's jobs due that are further off than a first attempt would be.
func hasten(tx storage.Tx, task storage.Task, platform string, now time.Time, usualWait time.Duration) error {
	jobs, err := tx.Jobs(task, platform, math.MaxInt)
	for _, job := range jobs {
		if err == nil && job.Due.After(now.Add(usualWait)) {
			job.Due = now
			err = tx.Schedule(job)
		}
	}
	return err
}

// tick does what time has brought about for a match.
func (s *Service) tick(_ context.Context, job jobs.Job) error {
	s.catchUp()
	// Holding the lock keeps an outage from beginning, or being credited, halfway through.
	s.presence.mu.RLock()
	defer s.presence.mu.RUnlock()
	return s.update(func(tx storage.Tx, now time.Time) error {
		m, err := tx.Match(job.Subject.Key())
		if err != nil {
			return err
		}
		next, changed := m.Tick(now)
		switch {
		case m.Phase == match.Over:
			return pruneMatch(tx, m, now)
		case !changed:
			return put(tx, m)
		case s.presence.online[m.Place.Platform] != running:
			return jobs.ErrNotNow
		}
		_, err = s.Save(tx, next, now)
		return err
	})
}
