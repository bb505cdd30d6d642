package delivery

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/storage"
)

// call is the job that brings back a callee who has not answered news that pinged nobody.
func (d *Deliverer) call(ctx context.Context, job jobs.Job) error {
	messenger, err := d.Messenger(job.Platform)
	if err != nil {
		return err
	}
	// It queues before it locks the subject, so that a player's move goes first and makes the call needless.
	if queuer, ok := messenger.(chat.Queuer); ok && d.postsInChannel(job.Subject) {
		ctx = queuer.Queue(ctx)
	}
	return d.showOwed(ctx, job.Subject, storage.Call)
}

// postsInChannel leaves a failure to read for the attempt to meet.
func (d *Deliverer) postsInChannel(s subject.Subject) bool {
	var display storage.Display
	err := d.Store.View(func(tx storage.Tx) (err error) {
		display, err = tx.Display(s.Key())
		return err
	})
	return err == nil && !display.AnswersOnly
}

// checkCallDue gives jobs.ErrNotNow if the callee showed up while the worker waited for the lock.
func (a *attempt) checkCallDue(tx storage.Tx) error {
	job, err := tx.Job(storage.Call, a.subject.Key())
	if errors.Is(err, storage.ErrNotFound) || err == nil && job.Due.After(a.began) {
		return jobs.ErrNotNow
	}
	return err
}

// callBack posts the message anew. Its key is its own, since the same revision may have been posted without a ping.
func (a *attempt) callBack(ctx context.Context, message chat.Message) (string, error) {
	messenger, err := a.messengerFor(a.card)
	if err != nil {
		return "", err
	}
	message.Ping = a.manner.CallPing
	return messenger.Post(ctx, a.card.Place.Channel, "c"+a.postKey(), message)
}

// settleCall owes, puts off or cancels the call, after an attempt.
func (a *attempt) settleCall(tx storage.Tx, now time.Time, failures int) error {
	calling, shown := a.occasion.owed == storage.Call, a.failure == nil
	switch {
	case calling && !shown && !chat.IsFinal(a.failure):
		return a.putOffCall(tx, a.retryAt(now, failures))
	case calling, shown && a.unseen() > 0 && a.manner.AnswerPing != "":
		return tx.Cancel(storage.Call, a.subject.Key())
	case shown && a.manner.CallLater:
		return tx.Schedule(a.subject.Job(storage.Call, a.card.Place.Platform, now.Add(a.manner.Patience)))
	case shown && a.manner.Patience > 0 && a.occasion.User == a.card.Callee:
		// They are looking at the board, which must not move under their finger.
		return a.putOffCall(tx, now.Add(a.manner.Patience))
	default:
		return nil
	}
}

// putOffCall moves the call, if one is still owed.
func (a *attempt) putOffCall(tx storage.Tx, due time.Time) error {
	job, err := tx.Job(storage.Call, a.subject.Key())
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	job.Due = due
	return tx.Schedule(job)
}
