package service

import (
	"errors"
	"time"

	"gomokubot/bot/internal/jobs"
	"gomokubot/storage"
)

// Credit moves the deadlines of a platform's activities, in the transaction that ends an outage.
type Credit func(tx storage.Tx, platform string, from, to time.Time) error

func (s *Service) creditActivities(tx storage.Tx, platform string, from, to time.Time) error {
	for _, credit := range s.Credits {
		if err := credit(tx, platform, from, to); err != nil && !errors.Is(err, storage.ErrDamaged) {
			return err
		}
	}
	return nil
}

// WhileOnline runs a job's transaction that judges by the clock. It fails with jobs.ErrNotNow
// while players cannot reach the bot on the platform, and until that time has been given back.
func (s *Service) WhileOnline(platform string, write func(tx storage.Tx, now time.Time) error) error {
	s.catchUp()
	s.presence.mu.RLock()
	defer s.presence.mu.RUnlock()
	if s.presence.online[platform] != running {
		return jobs.ErrNotNow
	}
	return s.update(write)
}
