package service

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	longestRetry    = 5 * time.Minute
	mostCorrections = 5
)

// record saves a delivery's result, and the work that is owed after it.
func (d *delivery) record(tx storage.Tx, now time.Time) error {
	id := d.match.ID
	latest, err := tx.Match(id)
	if err != nil {
		return err
	}
	display, err := tx.Display(id) // read again: tidying goes on meanwhile
	if err != nil {
		return err
	}
	d.update(&display, now)
	if err := tx.PutDisplay(id, display); err != nil {
		return err
	}
	if len(display.Retired) > 0 && d.failure == nil {
		if err := tx.Schedule(storage.Tidy.On(latest, now)); err != nil {
			return err
		}
	}
	if latest.Revision > d.match.Revision {
		return nil // the newer change has stored jobs of its own
	}
	// The AI waits for the attempt, so that the player's stone shows before its reply.
	if err := scheduleThinking(tx, latest, now); err != nil {
		return err
	}
	switch {
	case display.Revision == latest.Revision:
		return tx.Cancel(storage.Deliver, id)
	case d.hopeless():
		return d.giveUp(tx, latest, now)
	default:
		return tx.Schedule(storage.Deliver.On(latest, d.retryAt(now, display.Failures)))
	}
}

func (d *delivery) update(display *storage.Display, now time.Time) {
	display.TextOnly, display.Language = d.textOnly, d.language
	// A correction gets a few tries: the deadline that it would mend only shows early.
	tryAgain := d.failure != nil && !isFinal(d.failure) && display.Failures < mostCorrections
	display.Outdated = display.Outdated && (!d.before.Outdated || tryAgain)
	display.Blocked = d.occasion.Reply == nil && (display.Blocked || d.unseen() > 0 && errors.Is(d.failure, chat.ErrForbidden))
	if d.failure != nil {
		display.Failures++
		return
	}
	if d.board.Message == "" {
		return
	}
	for _, old := range []storage.Post{display.Board, {Channel: d.board.Channel, Message: d.occasion.Pressed}} {
		if old != d.board {
			retire(display, old)
		}
	}
	display.Board, display.Revision = d.board, d.match.Revision
	display.Failures, display.ThinkingSince = 0, time.Time{}
	if d.match.ToMove().IsAI() {
		display.ThinkingSince = now
	}
}

// hopeless reports whether only a new request can get the board through.
func (d *delivery) hopeless() bool { return d.occasion.Reply == nil && isFinal(d.failure) }

// giveUp stops trying, and leaves word for the players' next commands. An exhibition
// that nobody can see is stopped.
func (s *Service) giveUp(tx storage.Tx, m match.Match, now time.Time) error {
	for _, user := range m.Users() {
		standing, err := tx.Standing(m.Place, user)
		if !slices.Contains(standing.Undelivered, m.ID) {
			standing.Undelivered = append(standing.Undelivered, m.ID)
		}
		if err := errors.Join(err, tx.PutStanding(standing)); err != nil {
			return err
		}
	}
	if stopped, refused := m.Apply(match.Action{Verb: match.Stop, Admin: true}, now); refused == nil {
		if _, err := s.save(tx, stopped, now); err != nil {
			return err
		}
	}
	return tx.Cancel(storage.Deliver, m.ID)
}

func isFinal(err error) bool {
	return errors.Is(err, chat.ErrForbidden) || errors.Is(err, chat.ErrRejected) ||
		errors.Is(err, chat.ErrGone) || errors.Is(err, chat.ErrNoFiles)
}

func (d *delivery) retryAt(now time.Time, failures int) time.Time {
	// A platform keeps to its own limits, so asking it early costs no call.
	if limit, ok := errors.AsType[chat.RateLimitError](d.failure); ok {
		return d.began.Add(limit.Wait)
	}
	return now.Add(retryPause(failures))
}

// retryPause is nothing after a first failure, and then doubles from a second.
func retryPause(failures int) time.Duration {
	if failures <= 1 {
		return 0
	}
	return min(time.Second<<min(failures-2, 10), longestRetry)
}
