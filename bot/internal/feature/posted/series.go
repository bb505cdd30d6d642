package posted

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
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

// keep saves a series, and owes its next post, or else its deletion.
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

// problem is a puzzle that is ready to be posted.
type problem struct {
	coach.Puzzle
	solution []game.Point
	// shipped is its number among the shipped ones, or nil.
	shipped   *int
	scheduled bool
}

func shipped(number int, solve func(game.Game) ([]game.Point, error)) (problem, error) {
	p := problem{Puzzle: coach.PuzzleAt(number), shipped: &number}
	var err error
	if p.solution, err = solve(p.Game); err == nil && len(p.solution) == 0 {
		err = fmt.Errorf("puzzle %d has no solution", number+1)
	}
	return p, err
}

// pick returns the number of a shipped puzzle for a series. One that another channel of the server had last would be given away there.
func (f feature) pick(tx storage.Tx, s series, difficulty coach.Difficulty) (int, error) {
	others, err := allSeries.InServer(tx, s.Place)
	used := slices.Clone(s.State.Used)
	for _, other := range others {
		if theirs := other.State.Used; len(theirs) > 0 {
			used = withLast(used, theirs[len(theirs)-1])
		}
	}
	kind := slices.Index(coach.Difficulties(), cmp.Or(difficulty, defaultDifficulty))
	if difficulty == mixed {
		kind = s.State.Count % len(coach.Difficulties())
	}
	return leastUsed(used, kind, rand.New(rand.NewPCG(cmp.Or(f.Seed, rand.Uint64()), uint64(s.State.Count)))), err
}

// leastUsed returns any unused puzzle of the difficulty with an index, or else the one that was used longest ago.
func leastUsed(used []int, kind int, random *rand.Rand) int {
	kinds := len(coach.Difficulties()) // which take turns
	var fresh []int
	for number := kind; number < coach.PuzzleCount(); number += kinds {
		if !slices.Contains(used, number) {
			fresh = append(fresh, number)
		}
	}
	if len(fresh) > 0 {
		return fresh[random.IntN(len(fresh))]
	}
	return used[slices.IndexFunc(used, func(number int) bool { return number%kinds == kind })]
}

func withLast(used []int, number int) []int {
	return append(slices.DeleteFunc(used, func(n int) bool { return n == number }), number)
}
