package service

import (
	"time"

	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// StartClock starts the clock of the player to move in a timed match, who can now see the position that it has.
// It does nothing if that clock runs already, or the match has moved on.
func (s *Service) StartClock(shown match.Match) error {
	if !shown.AwaitsSight() {
		return nil
	}
	err := s.update(func(tx storage.Tx, now time.Time) error { return startClock(tx, shown, now) })
	s.watchers.tell(shown.ID)
	return err
}

func startClock(tx storage.Tx, shown match.Match, now time.Time) error {
	m, err := tx.Match(shown.ID)
	if err != nil {
		return err
	}
	if m, started := m.Seen(shown.Position, now); started {
		return put(tx, m)
	}
	return nil
}

// startClockOf is StartClock for a board that only one user has been shown, or with no user, everyone in its place.
func (s *Service) startClockOf(shown match.Match, user string) error {
	if user != "" && user != shown.ToMove().User {
		return nil
	}
	return s.StartClock(shown)
}

// Outage returns since when a platform has been out of every process's reach, or the zero time.
// The board page works meanwhile, before the outage can be given back to all matches.
func (s *Service) Outage(platform string) (since time.Time, err error) {
	s.catchUp()
	s.presence.mu.RLock()
	defer s.presence.mu.RUnlock()
	if s.presence.online[platform] == running {
		return time.Time{}, nil
	}
	err = s.Store.View(func(tx storage.Tx) (err error) {
		since, err = tx.LastOnline(platform)
		return err
	})
	if s.Clock.Now().Sub(since) <= s.shortestOutage() {
		return time.Time{}, err
	}
	return since, err
}

// CreditOutage gives a running clock the Outage so far, so that an action does not pay for it. It returns the match as it then is.
func (s *Service) CreditOutage(m match.Match) (match.Match, error) {
	if !m.Timer.Running {
		return m, nil
	}
	since, err := s.Outage(m.Place.Platform)
	if err != nil || since.IsZero() {
		return m, err
	}
	err = s.update(func(tx storage.Tx, now time.Time) (err error) {
		if m, err = tx.Match(m.ID); err != nil {
			return err
		}
		m = m.Credit(since, now)
		return put(tx, m)
	})
	return m, err
}

// aiBudget returns what the AI may spend on its turn, or nil if the match is not timed. It plans
// for twenty more turns, and never takes half of what it has, so that its time cannot run out.
func aiBudget(m match.Match) *work.Budget {
	if !m.IsTimed() {
		return nil
	}
	const turnsAhead = 20
	left := m.TimeLeft(m.Actor(), m.Updated)
	return &work.Budget{Limit: min(left/turnsAhead+m.Timer.Control.Increment, left/2)}
}
