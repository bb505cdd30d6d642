package service

import (
	"errors"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// exhibitionPace is slow enough to follow, and well within a platform's limit on edits.
const exhibitionPace = 2500 * time.Millisecond

// Save writes a match, what the Ended hooks make of its end, and the work that it owes from the given time.
func (s *Service) Save(tx storage.Tx, m match.Match, due time.Time) (match.Match, error) {
	m, err := s.end(tx, m)
	if err != nil {
		return m, err
	}
	if err := tx.PutMatch(m); err != nil {
		return m, err
	}
	if !tickIsNearEnough(tx, m) {
		err = scheduleTick(tx, m)
	}
	return m, errors.Join(err, oweBoards(tx, m, due), scheduleThinking(tx, m, due))
}

// end calls the hooks only while the stored match is still live, and so exactly once.
func (s *Service) end(tx storage.Tx, m match.Match) (match.Match, error) {
	if m.Phase != match.Over {
		return m, nil
	}
	stored, err := tx.Match(m.ID)
	if err != nil || stored.Phase == match.Over {
		return m, err
	}
	for _, hook := range s.Ended {
		if m, err = hook(tx, m); err != nil {
			return m, err
		}
	}
	return m, nil
}

// put writes a match and its next deadline.
func put(tx storage.Tx, m match.Match) error {
	if err := tx.PutMatch(m); err != nil {
		return err
	}
	return scheduleTick(tx, m)
}

// tickIsNearEnough reports whether the stored tick comes only a little before a distant deadline. One that
// comes early just schedules the next, which costs less than to move it with every turn of a brisk game.
func tickIsNearEnough(tx storage.Tx, m match.Match) bool {
	job, err := tx.Job(storage.Tick, m.ID)
	early := m.Due().Sub(job.Due)
	return err == nil && m.Phase == match.Playing && early >= 0 && early < m.Due().Sub(m.Updated)/10
}

func scheduleTick(tx storage.Tx, m match.Match) error {
	due := m.Due()
	if m.Phase == match.Over {
		due = keptUntil(m)
	}
	if due.IsZero() {
		return tx.Cancel(storage.Tick, m.ID)
	}
	return tx.Schedule(storage.Tick.On(m, due))
}

func scheduleThinking(tx storage.Tx, m match.Match, due time.Time) error {
	job := storage.Think.On(m, due)
	if m.Kind() == match.Exhibition {
		job.Task, job.Due = storage.Exhibit, m.Updated.Add(exhibitionPace)
	}
	if !m.ToMove().IsAI() {
		return tx.Cancel(job.Task, m.ID)
	}
	return tx.Schedule(job)
}
