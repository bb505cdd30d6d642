// Package delivery keeps one live message for each subject, and that message up to date.
// What it shows, and whom it calls, is for the subject's kind to say, as a Card.
package delivery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/work"
	"gomokubot/internal/clock"
	"gomokubot/storage"
)

// Deliverer shows subjects. Its methods may be called concurrently.
type Deliverer struct {
	Store  *storage.Store
	Work   *work.Workers
	Clock  *clock.Clock
	Logger *slog.Logger
	// Cards has, for each kind of subject that is shown, the way to its latest card.
	Cards map[subject.Kind]func(storage.Tx, subject.Subject) (Card, error)

	// messengers holds a chat.Messenger for each platform.
	messengers sync.Map
	showing    locks
}

// Jobs returns the kinds that show what is owed, call a player, and delete what has been replaced.
func (d *Deliverer) Jobs() []jobs.Kind {
	return []jobs.Kind{
		{Task: storage.Deliver, PerPlatform: true, Workers: 32, Work: d.deliver},
		{Task: storage.Call, PerPlatform: true, Workers: 16, Work: d.call},
		{Task: storage.Tidy, PerPlatform: true, Workers: 16, Work: d.tidy, Behind: storage.Deliver},
	}
}

// Attach gives the deliverer its way to post on a platform.
func (d *Deliverer) Attach(platform string, messenger chat.Messenger) {
	d.messengers.Store(platform, messenger)
}

// Messenger fails if the platform is not attached.
func (d *Deliverer) Messenger(platform string) (chat.Messenger, error) {
	messenger, ok := d.messengers.Load(platform)
	if !ok {
		return nil, fmt.Errorf("the platform %s is not connected", platform)
	}
	return messenger.(chat.Messenger), nil
}

// Show makes a subject's latest card its one live message. If the platform fails,
// the message stays owed, and the error is nil; an error comes from this side.
func (d *Deliverer) Show(ctx context.Context, s subject.Subject, occasion Occasion) error {
	unlock, err := d.lock(ctx, s)
	if err != nil {
		return err
	}
	defer unlock()

	a := attempt{Deliverer: d, subject: s, occasion: occasion, began: d.Clock.Now()}
	if err := d.Store.View(a.load); err != nil {
		return err
	}
	a.adaptToAnswers()
	switch {
	case occasion.Late && a.unseen() == 0: // a worker has shown the news while this waited for the lock
		return nil
	case a.before.OneMessage:
		a.showInOneMessage(ctx)
	case occasion.Reply != nil:
		a.options.TextOnly, a.options.PadSize = !occasion.Can.Attach, occasion.Can.PadSize
		a.send(ctx, a.answer)
	case occasion.owed == storage.Call:
		if a.card.Callee != "" {
			a.send(ctx, a.callBack)
		}
	case a.unseen() > 0 && a.paceLeft() > 0:
		a.failure = chat.RateLimitError{Wait: a.paceLeft()}
	case a.unseen() > 0:
		a.send(ctx, a.announce)
	case a.before.Outdated:
		a.send(ctx, a.edit)
	}
	if a.shown && a.card.Shown != nil {
		if err := a.card.Shown(a.onlyTo); err != nil {
			return err
		}
	}
	if a.card.Thinking { // a player waits for the work that saving the result starts
		return d.Store.Update(a.saveResult)
	}
	return d.Store.UpdateSoon(a.saveResult)
}

func (d *Deliverer) deliver(ctx context.Context, job jobs.Job) error {
	return d.showOwed(ctx, job.Subject, storage.Deliver)
}

func (d *Deliverer) showOwed(ctx context.Context, s subject.Subject, task storage.Task) error {
	if err := d.Show(ctx, s, Occasion{owed: task}); !errors.Is(err, jobs.ErrNotNow) {
		return err
	}
	return nil // the job has been put off, or is no longer owed
}

func (d *Deliverer) load(tx storage.Tx, s subject.Subject) (Card, storage.Display, error) {
	card, err := d.Cards[s.Kind](tx, s)
	if err != nil {
		return card, storage.Display{}, err
	}
	display, err := tx.Display(s.Key())
	card.answersOnly, card.follows = display.AnswersOnly, cmp.Or(display.Board.Message, display.Follows)
	if err == nil && display.OneMessage {
		card, err = card.InOneMessage(tx, card)
	}
	return card, display, err
}
