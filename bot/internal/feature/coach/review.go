package coach

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// studyLife is how long a review is kept after it was last asked for.
const studyLife = 14 * 24 * time.Hour

// reviewsAnHour bounds the storage that one member can take up with reviews.
var reviewsAnHour = 60

// reviewer has reviews made, shown and pruned.
type reviewer struct {
	*command.Env
	// made counts the reviews that were made for each member.
	made   *fair.Meter
	owners reservations
	// failures counts, for a study, the attempts in a row at which a message could not be given its review.
	failures sync.Map
}

func (r *reviewer) reviewForChannel(ctx context.Context, c *command.Call) error {
	found, err := lookup.FromOptions(ctx, c)
	if err != nil {
		return err
	}
	if found.Private {
		return r.review(ctx, c, found, c.View, c.Reply.Whisper)
	}
	// The answer is public, so those who play here would see it.
	here, err := command.Read(c, func(tx storage.Tx) ([]match.Match, error) { return tx.LiveInChannel(c.Place()) })
	if err != nil {
		return err
	}
	return r.review(ctx, c, found, c.Public, c.Publish, here...)
}

// reviewForCaller shows a review that is ready in private, since everyone may press the button again and again.
func (r *reviewer) reviewForCaller(ctx context.Context, c *command.Call) error {
	found, err := lookup.FromControl(c)
	if err != nil {
		return err
	}
	return r.review(ctx, c, found, c.View, c.Reply.Whisper)
}

// review sends a game's review if it is ready, and otherwise posts a message that will become it.
func (r *reviewer) review(ctx context.Context, c *command.Call, found lookup.Found, v view.View, send command.Send, watched ...match.Match) error {
	if found.Live {
		return command.Refuse("refusal.not-finished", nil)
	}
	if err := c.Store.View(func(tx storage.Tx) error { return newgame.CheckFairPlay(c, tx, found.Game, watched...) }); err != nil {
		return err
	}
	study, err := r.order(c, storage.Study{Game: found.Game, Dictated: found.Opening.Dictated(), Foul: cmp.Or(found.Foul, found.Forfeit)})
	if err != nil {
		return err
	}
	defer c.Remark(ctx, found.Remarks)
	if isReviewed(study) {
		return c.Draw(ctx, send, func(options view.BoardOptions) (chat.Message, error) {
			options.Secret = found.Private
			return v.ReviewSummary(study, options)
		})
	}
	watcher := storage.Watcher{
		Platform: c.Platform, Post: storage.Post{Channel: c.Channel}, Private: found.Private, AnswersOnly: c.Can.AnswersOnly,
		TextOnly: !c.Can.Attach, Theme: c.Profile.Theme, Language: c.Public.Language(),
	}
	if found.Private {
		watcher.Language = c.View.Language()
		watcher.Post.Message, err = delivery.Whisper(ctx, c.Reply, c.View.ReviewProgress(study, true, 0, 1))
	} else {
		watcher.Post.Message, err = c.Reply.Post(ctx, c.Public.ReviewProgress(study, false, 0, 1))
	}
	if err != nil {
		c.LogFailure(err)
		return nil // asking again will find the review made
	}
	return r.watch(study.ID(), watcher)
}

// order returns a game's study, and has it reviewed unless it has been or is being.
// That fails with work.ErrBusy, a work.SpentError or a refusal, if it is past the caller's limits.
func (r *reviewer) order(c *command.Call, fresh storage.Study) (study storage.Study, _ error) {
	var needed bool
	find := func(tx storage.Tx) (err error) {
		study, needed, err = findStudy(tx, fresh)
		return err
	}
	if err := c.Store.View(find); err != nil {
		return study, err
	}
	id, withdraw := study.ID(), func() {}
	if needed {
		if err := c.CheckHourly(r.made); err != nil {
			return study, err
		}
		reservation, err := c.Work.ReserveReview(c.Owner())
		if err != nil {
			return study, err
		}
		r.made.Spend(c.Owner().Member, 1, c.Clock.Now())
		withdraw = r.owners.hold(id, reservation)
	}
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		if err := errors.Join(find(tx), keepStudy(tx, id, now)); err != nil || !needed {
			return err
		}
		return errors.Join(tx.PutStudy(study), tx.Schedule(subject.OfStudy(study).Job(storage.Review, "", now)))
	})
	if err != nil || isReviewed(study) {
		withdraw()
	}
	return study, err
}

// findStudy returns a game's study, which may be new, and whether it needs a review that nobody has ordered.
func findStudy(tx storage.Tx, fresh storage.Study) (_ storage.Study, needed bool, _ error) {
	study, err := tx.Study(fresh.ID())
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return fresh, true, nil
	case err != nil || isReviewed(study):
		return study, false, err
	}
	job, err := tx.Job(storage.Review, study.ID())
	if errors.Is(err, storage.ErrNotFound) {
		return study, true, nil
	}
	return study, job.Platform != "", err
}

func keepStudy(tx storage.Tx, id match.ID, now time.Time) error {
	return tx.Schedule(subject.FromKey(id).Job(storage.Prune, "", now.Add(studyLife)))
}

func (r *reviewer) prune(_ context.Context, job jobs.Job) error {
	return r.Store.Update(func(tx storage.Tx) error {
		stored, err := tx.Job(storage.Prune, job.Subject.Key())
		if err != nil || stored.Due.After(r.Clock.Now()) { // it was asked for again just now
			return err
		}
		return tx.DeleteStudy(job.Subject.Key())
	})
}
