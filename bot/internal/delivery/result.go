package delivery

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/storage"
)

const (
	longestRetry    = 5 * time.Minute
	mostCorrections = 5
)

// saveResult saves what came of the attempt, and the work that is owed after it.
func (a *attempt) saveResult(tx storage.Tx) error {
	latest, display, err := a.Deliverer.load(tx, a.subject) // read again: changes and tidying go on meanwhile
	if err != nil {
		return err
	}
	now, key, platform := a.Clock.Now(), a.subject.Key(), latest.Place.Platform
	a.update(&display, now)
	a.card.Note(&display)
	if err := errors.Join(tx.PutDisplay(key, display), a.settleCall(tx, now, display.Failures)); err != nil {
		return err
	}
	if len(display.Retired) > 0 && a.failure == nil {
		if err := tx.Schedule(a.subject.Job(storage.Tidy, platform, now)); err != nil {
			return err
		}
	}
	if a.failure != nil && a.card.Failed != nil {
		if err := a.card.Failed(tx); err != nil {
			return err
		}
	}
	if latest.Revision > a.card.Revision {
		return nil // the newer change has stored jobs of its own
	}
	if err := latest.Attempted(tx, now); err != nil {
		return err
	}
	switch {
	case display.Revision == latest.Revision:
		return tx.Cancel(storage.Deliver, key)
	case a.occasion.Reply == nil && chat.IsFinal(a.failure):
		return errors.Join(latest.Abandoned(tx, now), tx.Cancel(storage.Deliver, key))
	default:
		return tx.Schedule(a.subject.Job(storage.Deliver, platform, a.retryAt(now, display.Failures)))
	}
}

func (a *attempt) update(display *storage.Display, now time.Time) {
	display.TextOnly, display.PadSize, display.Language = a.options.TextOnly, a.options.PadSize, a.language
	display.AnswersOnly = a.card.answersOnly
	// A correction gets a few tries: the deadline that it would mend only shows early.
	tryAgain := a.failure != nil && !chat.IsFinal(a.failure) && display.Failures < mostCorrections
	display.Outdated = display.Outdated && (!a.before.Outdated || tryAgain)
	display.Blocked = a.occasion.Reply == nil && (display.Blocked || a.unseen() > 0 && errors.Is(a.failure, chat.ErrForbidden))
	if a.failure != nil {
		display.Failures++
		return
	}
	if a.post.Message == "" {
		return
	}
	for _, old := range []storage.Post{display.Board, {Channel: a.post.Channel, Message: a.occasion.Pressed}} {
		if old != a.post {
			retire(display, old)
		}
	}
	// A platform may answer a repeated post with a message that has been retired since.
	display.Retired = slices.DeleteFunc(display.Retired, func(old storage.Post) bool { return old == a.post })
	display.Board, display.Revision = a.post, a.card.Revision
	display.Failures, display.ThinkingSince = 0, time.Time{}
	if a.manner.Pace > 0 && a.occasion.Reply == nil {
		display.Paced = now
	}
	if a.card.Thinking {
		display.ThinkingSince = now
	}
}

func (a *attempt) retryAt(now time.Time, failures int) time.Time {
	// A platform keeps to its own limits, so asking it early costs no call.
	if limit, ok := errors.AsType[chat.RateLimitError](a.failure); ok {
		return a.began.Add(limit.Wait)
	}
	return now.Add(RetryPause(failures))
}

// RetryPause is nothing after a first failure, and then doubles from a second.
func RetryPause(failures int) time.Duration {
	if failures <= 1 {
		return 0
	}
	return min(time.Second<<min(failures-2, 10), longestRetry)
}
