// Package service runs matches: it commits actions, and carries out the work
// that they leave owing, which is the AI's moves and the delivery of boards.
package service

import (
	"errors"
	"log/slog"
	"time"

	"gomokubot/ai"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// headStart is how long the request that changed a match has to show it. The
// jobs that it stores fall due only after that, in case it fails or the process dies.
const headStart = 3 * time.Second

// ErrRepeated means that the event has been handled before.
var ErrRepeated = errors.New("the event is a repeat")

// Options are a Service's parts.
type Options struct {
	Store *storage.Store
	Pool  *ai.Pool
	// Level returns the level of a name, or a stand-in if there is none any more.
	Level      func(name string) ai.Level
	Messengers map[string]chat.Messenger
	View       view.View
	Logger     *slog.Logger
}

// Service owns every change to the store. Its methods may be called concurrently.
type Service struct {
	Options
	scheduler *scheduler
	searches  searches
	showing   matchLocks
}

// New returns a service. Owed work is carried out only while Run runs.
func New(options Options) *Service {
	s := &Service{Options: options}
	s.scheduler = newScheduler(s.Store, s.Logger, []lane{
		// Most of these wait for the pool or for a level's delay, and use no CPU.
		{task: storage.Think, workers: 256, work: s.think},
		{task: storage.Deliver, workers: 32, work: s.deliver},
		{task: storage.Tidy, workers: 4, work: s.tidy},
	})
	return s
}

// Event names the platform event behind a change, so that it takes effect once.
type Event struct{ Platform, ID string }

// Change reads what it needs and returns the match to save. It must have no
// side effects outside the transaction.
type Change func(tx storage.Tx, now time.Time) (match.Match, error)

// Commit makes a change in one transaction, and returns the match as it is now on
// disk. The caller should then Show it; if it does not, the board is posted later.
func (s *Service) Commit(event Event, change Change) (match.Match, error) {
	m, err := s.commit(func(tx storage.Tx, now time.Time) (match.Match, error) {
		isNew, err := tx.NoteEvent(event.Platform, event.ID, now)
		if err != nil {
			return match.Match{}, err
		}
		if !isNew {
			return match.Match{}, ErrRepeated
		}
		return change(tx, now)
	}, headStart)
	if err != nil && !errors.Is(err, ErrRepeated) {
		// The player is told no, so a repeat must not succeed once the game has moved on.
		// If this fails too, the first error says why.
		_ = s.Store.Update(func(tx storage.Tx) error {
			_, err := tx.NoteEvent(event.Platform, event.ID, time.Now())
			return err
		})
	}
	return m, err
}

func (s *Service) commit(change Change, delay time.Duration) (match.Match, error) {
	now := time.Now().UTC()
	var m match.Match
	err := s.Store.Update(func(tx storage.Tx) (err error) {
		if m, err = change(tx, now); err != nil {
			return err
		}
		return save(tx, m, now.Add(delay))
	})
	if err != nil {
		return m, err
	}
	s.searches.cancelOutdated(m)
	s.scheduler.wake()
	return m, nil
}

// Discard saves a finished match without showing it again.
func Discard(tx storage.Tx, m match.Match) error {
	return errors.Join(tx.PutMatch(m), tx.Cancel(storage.Think, m.ID), tx.Cancel(storage.Deliver, m.ID))
}

// save writes a match and the work that it owes.
func save(tx storage.Tx, m match.Match, due time.Time) error {
	if err := tx.PutMatch(m); err != nil {
		return err
	}
	if err := tx.Schedule(storage.Job{Task: storage.Deliver, Match: m.ID, Due: due}); err != nil {
		return err
	}
	return scheduleThinking(tx, m, due)
}

func scheduleThinking(tx storage.Tx, m match.Match, due time.Time) error {
	if !m.ToMove().IsAI() {
		return tx.Cancel(storage.Think, m.ID)
	}
	return tx.Schedule(storage.Job{Task: storage.Think, Match: m.ID, Due: due})
}

func (s *Service) load(id match.ID) (m match.Match, display storage.Display, err error) {
	err = s.Store.View(func(tx storage.Tx) (err error) {
		if m, err = tx.Match(id); err != nil {
			return err
		}
		display, err = tx.Display(id)
		return err
	})
	return m, display, err
}
