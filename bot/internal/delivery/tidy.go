package delivery

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/storage"
)

const tidyRetry = 30 * time.Second

// Sweep deletes a message on which a control was refused, unless it is the live one.
// Such a message was posted but never recorded: the process died, or the reply got lost.
func (d *Deliverer) Sweep(s subject.Subject, post storage.Post) error {
	unlock, err := d.lock(context.Background(), s)
	if err != nil {
		return err
	}
	defer unlock()
	return d.Store.Update(func(tx storage.Tx) error {
		card, display, err := d.load(tx, s)
		if err != nil || display.Board.Message == "" || display.Board == post {
			return err
		}
		// A post that is still owed may be this one, and the platform would answer its repeat with the deleted message.
		call, err := tx.Job(storage.Call, s.Key())
		calling := err == nil && (display.Failures > 0 || !call.Due.After(d.Clock.Now()))
		if calling || display.Revision != card.Revision {
			return nil
		}
		retire(&display, post)
		return errors.Join(tx.PutDisplay(s.Key(), display), tx.Schedule(s.Job(storage.Tidy, card.Place.Platform, d.Clock.Now())))
	})
}

// Outdate has a subject's message edited although nothing is news, at the latest when that is due.
func Outdate(tx storage.Tx, s subject.Subject, platform string, due time.Time) error {
	display, err := tx.Display(s.Key())
	if err != nil {
		return err
	}
	display.Outdated = true
	if err := tx.PutDisplay(s.Key(), display); err != nil {
		return err
	}
	if job, err := tx.Job(storage.Tidy, s.Key()); err == nil && job.Due.Before(due) {
		return nil
	}
	return tx.Schedule(s.Job(storage.Tidy, platform, due))
}

func retire(display *storage.Display, board storage.Post) {
	if board.Message != "" && !slices.Contains(display.Retired, board) {
		display.Retired = append(display.Retired, board)
	}
}

// tidy corrects an outdated board and deletes the retired ones. One that the bot
// may not delete is left where it is: its controls are refused, so it does no harm.
func (d *Deliverer) tidy(ctx context.Context, job jobs.Job) error {
	var card Card
	var display storage.Display
	err := d.Store.View(func(tx storage.Tx) (err error) {
		card, display, err = d.load(tx, job.Subject)
		return err
	})
	if err == nil && display.Outdated {
		err = d.Show(ctx, job.Subject, Occasion{owed: storage.Tidy})
	}
	if err != nil {
		return err
	}
	messenger, err := d.messengerFor(card)
	if err != nil {
		return err
	}
	var settled []storage.Post
	var wait time.Duration
	for _, board := range slices.Backward(display.Retired) { // the newest is the most in the way, and the cheapest to delete
		err := messenger.Delete(ctx, board.Channel, board.Message)
		if limit, ok := errors.AsType[chat.RateLimitError](err); ok {
			wait = max(limit.Wait, time.Second)
			break
		}
		if err != nil {
			d.Logger.Warn("an old board was not deleted", string(job.Subject.Kind), job.Subject.ID, "channel", board.Channel, "error", err)
		}
		if err != nil && !chat.IsFinal(err) {
			wait = tidyRetry
			break
		}
		settled = append(settled, board)
	}
	id := job.Subject.Key()
	return d.Store.UpdateSoon(func(tx storage.Tx) error {
		display, err := tx.Display(id)
		if err != nil || display.Revision == 0 && !display.Outdated { // never shown, or deleted meanwhile
			return errors.Join(err, tx.Cancel(storage.Tidy, id))
		}
		display.Retired = slices.DeleteFunc(display.Retired, func(board storage.Post) bool { return slices.Contains(settled, board) })
		if err := tx.PutDisplay(id, display); err != nil {
			return err
		}
		if len(display.Retired) == 0 && !display.Outdated {
			return tx.Cancel(storage.Tidy, id)
		}
		if display.Outdated {
			wait = max(wait, RetryPause(display.Failures))
		}
		return tx.Schedule(job.Subject.Job(storage.Tidy, job.Platform, d.Clock.Now().Add(wait)))
	})
}
