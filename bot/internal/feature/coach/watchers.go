package coach

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// A message that does not get its review still has a button that fetches it.
const (
	mostWatchers = 16
	// mostFailures is reached after about half an hour.
	mostFailures = 15
	// editLimit keeps a platform that hangs from holding a worker.
	editLimit = 5 * time.Second
)

// watch has a message show a review's progress, and then the review.
func (r *reviewer) watch(id match.ID, watcher storage.Watcher) error {
	return r.changeStudy(id, 0, func(study *storage.Study) {
		study.Waiting = append(study.Waiting[max(len(study.Waiting)+1-mostWatchers, 0):], watcher)
	})
}

// changeStudy stores a change to a study, and keeps its job for as long as it has work. Once the review is made,
// the job lies in the queue of a platform that waits for it, and so costs nothing while that is not attached.
func (r *reviewer) changeStudy(id match.ID, pause time.Duration, change func(*storage.Study)) error {
	return r.Store.Update(func(tx storage.Tx) error {
		study, err := tx.Study(id)
		if err != nil {
			return err
		}
		change(&study)
		if err := tx.PutStudy(study); err != nil {
			return err
		}
		job := storage.Job{Task: storage.Review, Match: id, Due: r.Clock.Now()}
		switch {
		case !isReviewed(study):
		case len(study.Waiting) == 0:
			return tx.Cancel(storage.Review, id)
		default:
			job.Platform, job.Due = r.nextPlatform(study.Waiting), job.Due.Add(pause)
		}
		return tx.Schedule(job)
	})
}

// nextPlatform prefers one that is attached here, and else that of the latest watcher.
func (r *reviewer) nextPlatform(waiting []storage.Watcher) string {
	for _, watcher := range waiting {
		if _, err := r.Delivery.Messenger(watcher.Platform); err == nil {
			return watcher.Platform
		}
	}
	return waiting[len(waiting)-1].Platform
}

// showToWatchers gives a review to the messages that wait for it on a platform.
func (r *reviewer) showToWatchers(ctx context.Context, job jobs.Job) error {
	id := job.Subject.Key()
	study, err := r.study(id)
	if err != nil {
		return err
	}
	var served []storage.Watcher
	before, _ := r.failures.LoadAndDelete(id)
	earlier, _ := before.(int)
	failures := 0
	for _, watcher := range study.Waiting {
		if watcher.Platform != job.Platform || !isReviewed(study) {
			continue
		}
		err := r.showTo(ctx, study, watcher)
		if outOfReach := watcher.AnswersOnly && errors.Is(err, chat.ErrGone); err != nil && earlier == 0 && !outOfReach {
			r.Logger.Warn("a review was not delivered", "channel", watcher.Post.Channel, "error", err)
		}
		if err == nil || chat.IsFinal(err) || earlier == mostFailures {
			served = append(served, watcher)
			continue
		}
		failures = earlier + 1
		r.failures.Store(id, failures)
	}
	return r.changeStudy(id, delivery.RetryPause(failures), func(study *storage.Study) {
		study.Waiting = slices.DeleteFunc(study.Waiting, func(w storage.Watcher) bool { return slices.Contains(served, w) })
	})
}

func (r *reviewer) showTo(ctx context.Context, study storage.Study, watcher storage.Watcher) error {
	// A watcher names no server or member, so the picture is queued in its channel's name.
	owner := fair.OwnerAt(match.Place{Platform: watcher.Platform, Channel: watcher.Post.Channel}, "")
	message, err := viewFor(watcher).ReviewSummary(study, view.BoardOptions{
		Painter: r.Work.Painter(ctx, owner, fair.Asked), TextOnly: watcher.TextOnly, Secret: watcher.Private,
		Profile: storage.Profile{Preferences: storage.Preferences{Theme: watcher.Theme}},
	})
	if err == nil {
		err = r.edit(ctx, watcher, message)
	}
	if errors.Is(err, chat.ErrNoFiles) && !watcher.TextOnly {
		watcher.TextOnly = true
		return r.showTo(ctx, study, watcher)
	}
	return err
}

func (r *reviewer) edit(ctx context.Context, watcher storage.Watcher, message chat.Message) error {
	messenger, err := r.Delivery.Messenger(watcher.Platform)
	if err != nil {
		return err
	}
	if watcher.Private {
		messenger = delivery.Whispers(messenger)
	} else if watcher.AnswersOnly {
		messenger = delivery.Answers(messenger, "")
	}
	ctx, cancel := context.WithTimeout(ctx, editLimit)
	defer cancel()
	message.Language = watcher.Language
	return messenger.Edit(ctx, watcher.Post.Channel, watcher.Post.Message, message)
}

func viewFor(w storage.Watcher) view.View { return view.New(w.Platform, w.Language) }
