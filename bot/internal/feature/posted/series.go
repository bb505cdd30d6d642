package posted

import (
	"context"
	"errors"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/game"
	"gomokubot/storage"
)

const (
	// idleLife is how long a series without a schedule is kept, with its streaks, after it was last used.
	idleLife = 90 * 24 * time.Hour
	// lateness is the delay from which a post is taken to have met an outage.
	lateness = time.Hour
	// mixed is each difficulty in turn.
	mixed             coach.Difficulty = "mixed"
	defaultDifficulty coach.Difficulty = "medium"
)

var allSeries = activity.Kind[seriesState, streak]{Subject: subject.PuzzleSeries}

type series = activity.Activity[seriesState]

// seriesState is all of a channel's puzzles, scheduled or not.
type seriesState struct {
	Schedule   schedule         `json:"schedule,omitzero"`
	Difficulty coach.Difficulty `json:"difficulty,omitempty"`
	// Next is when the next post is due, if there is a schedule.
	Next time.Time `json:"next,omitzero"`
	// Stopped is set if the schedule was dropped because the channel took no post, until an admin sets one or turns it off.
	Stopped bool `json:"stopped,omitzero"`
	// Language is that of the posts, unless the server has chosen one. InPrivate is as in view.Posted.
	Language  string `json:"language,omitempty"`
	InPrivate bool   `json:"in_private,omitzero"`

	// Count is how many posts have gone up. Latest is the id of the last, and Open is set until that closes.
	Count  int    `json:"count,omitzero"`
	Latest uint64 `json:"latest,omitzero"`
	Open   bool   `json:"open,omitzero"`
	// Pending is the id of a post that has yet to go up. No other is made meanwhile, so none pile up.
	Pending uint64 `json:"pending,omitzero"`
	// Used has the numbers of the shipped puzzles that have been posted, each once, the latest last.
	Used []int `json:"used,omitempty"`

	// Required is the number of the last closed post that a streak could not skip.
	Required int `json:"required,omitzero"`
	// Excused is set if an outage may have kept members from the open post.
	Excused bool `json:"excused,omitzero"`
}

// keep saves a series, and schedules its next post, or else its deletion.
func keep(tx storage.Tx, s *series, now time.Time) error {
	due := s.State.Next
	if !s.State.Schedule.isOn() {
		due = now.Add(idleLife)
	}
	s.Revision++ // which tells postWhenDue of a change
	return errors.Join(s.Save(tx), s.Schedule(tx, postTask, due))
}

// postWhenDue makes at most one post, however many have been missed, and none shortly before the next.
func (f feature) postWhenDue(ctx context.Context, job jobs.Job) error {
	var before series
	var number int
	now, wanted := f.Clock.Now(), false
	err := f.Store.View(func(tx storage.Tx) (err error) {
		if before, err = allSeries.Get(tx, job.Subject.ID); err != nil {
			return err
		}
		s := before.State
		if wanted = s.Schedule.isOn() && !s.Next.After(now) && s.Pending == 0 && s.Schedule.isNearerLast(now); wanted {
			number, err = f.pick(tx, before, s.Difficulty)
		}
		return err
	})
	var chosen problem
	if err == nil && wanted {
		chosen, err = shipped(number, func(g game.Game) ([]game.Point, error) {
			return f.Work.OwedSolution(ctx, fair.OwnerAt(before.Place, ""), g)
		})
	}
	if err != nil {
		return err
	}
	return f.Store.Update(func(tx storage.Tx) error {
		s, err := allSeries.Get(tx, job.Subject.ID)
		if err != nil || s.Revision != before.Revision {
			return err // the change has set the job anew
		}
		if owed, err := tx.Job(postTask, s.Subject.Key()); err != nil || owed.Due.After(now) {
			return err
		}
		if !s.State.Schedule.isOn() {
			return s.Delete(tx)
		}
		s.State.Excused = s.State.Excused || now.Sub(s.State.Next) > lateness
		s.State.Next = s.State.Schedule.after(now)
		if wanted {
			chosen.scheduled = true
			_, err = prepare(tx, &s, chosen, now, 0)
		}
		return errors.Join(err, keep(tx, &s, now))
	})
}
