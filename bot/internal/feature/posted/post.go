package posted

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/storage"
)

const (
	// openLife is how long a puzzle stays open if no other follows, and closedLife how long it can be practised after.
	openLife, closedLife = 7 * 24 * time.Hour, 8 * 24 * time.Hour
	// fairChance is how long a puzzle must have been open for a streak to end over it. A day can have 23 hours.
	fairChance   = 20 * time.Hour
	secretLength = 12
)

var posts = activity.Kind[postState, attempt]{Subject: subject.PostedPuzzle}

type post = activity.Activity[postState]

// stage is how far a post has come.
type stage string

const (
	waiting stage = "waiting"
	// sending is stored before the platform is called, so that a crash is known to have left the post in doubt.
	sending stage = "sending"
	open    stage = "open"
	closed  stage = "closed"
)

// solved is a numbered puzzle with its winning line.
type solved struct {
	Number   int          `json:"number"`
	Game     game.Game    `json:"game"`
	WinIn    int          `json:"win_in"`
	Solution []game.Point `json:"solution"`
}

type postState struct {
	Puzzle solved `json:"puzzle"`
	Series uint64 `json:"series"`
	Stage  stage  `json:"stage"`
	// Secret and InPrivate are as in view.Posted.
	Secret    string `json:"secret"`
	InPrivate bool   `json:"in_private,omitzero"`
	Scheduled bool   `json:"scheduled,omitzero"`
	// Last is the puzzle of the post before, which has the id LastID.
	Last   *solved `json:"last,omitempty"`
	LastID uint64  `json:"last_id,omitzero"`
	// Sent is when its stage last became sending.
	Sent time.Time `json:"sent,omitzero"`
	// Seen is when the message was first known to be up. Unreachable is set while it cannot be edited.
	Seen        time.Time `json:"seen,omitzero"`
	Unreachable bool      `json:"unreachable,omitzero"`
	// Again is set while it is owed a new message, since the platform has lost the old ones.
	Again      bool `json:"again,omitzero"`
	Solvers    int  `json:"solvers,omitzero"`
	FirstTries int  `json:"first_tries,omitzero"`
}

func (s solved) shown(id uint64) view.Posted {
	return view.Posted{Puzzle: coach.Puzzle{Game: s.Game, WinIn: s.WinIn}, ID: id, Number: s.Number, Solution: s.Solution}
}

// shown is the only way from a post to a message, and leaves out the solution of one that is open.
func shown(p post) view.Posted {
	s := p.State
	v := s.Puzzle.shown(p.Subject.ID)
	v.Secret, v.InPrivate, v.Solvers, v.FirstTries = s.Secret, s.InPrivate, s.Solvers, s.FirstTries
	if s.Stage != closed {
		v.Solution = nil
	}
	if s.Last != nil {
		v.Last = new(s.Last.shown(s.LastID))
	}
	return v
}

// prepare stores a series' next post, and schedules its delivery after a delay. The caller must save the series with keep.
func prepare(tx storage.Tx, s *series, chosen problem, now time.Time, delay time.Duration) (post, error) {
	state := postState{
		Puzzle: solved{s.State.Count + 1, chosen.Game, chosen.WinIn, chosen.solution},
		Series: s.Subject.ID, Stage: waiting, Secret: rand.Text()[:secretLength], InPrivate: s.State.InPrivate, Scheduled: chosen.scheduled,
	}
	if last, err := posts.Get(tx, s.State.Latest); err == nil {
		state.Last, state.LastID = &last.State.Puzzle, last.Subject.ID
	} else if !activity.IsLost(err) {
		return post{}, err
	}
	p, err := posts.Begin(tx, s.Place, now, state)
	if err != nil {
		return p, err
	}
	if s.State.Pending = p.Subject.ID; chosen.shipped != nil {
		s.State.Used = withLast(s.State.Used, *chosen.shipped)
	}
	err = errors.Join(p.Announce(tx, now.Add(delay)), p.Schedule(tx, closeTask, now.Add(openLife)),
		tx.PutDisplay(p.Subject.Key(), storage.Display{Language: s.State.Language}))
	return p, err
}

// takeOver opens a post that has gone up, or may have, and closes the one whose solution it shows. The caller saves it.
func takeOver(tx storage.Tx, p *post, now time.Time) error {
	s, err := allSeries.Get(tx, p.State.Series)
	if err != nil {
		return err
	}
	if now.Sub(p.Created) > lateness {
		s.State.Excused = true
		if schedule := s.State.Schedule; schedule.isOn() && p.State.Scheduled && !schedule.isNearerLast(now) {
			s.State.Next = schedule.after(schedule.after(now))
		}
	}
	if err := closeLatest(tx, &s, now); err != nil {
		return err
	}
	p.State.Stage = open
	s.State.Count, s.State.Latest, s.State.Open, s.State.Pending, s.State.Excused = p.State.Puzzle.Number, p.Subject.ID, true, 0, false
	return errors.Join(keep(tx, &s, now), p.Schedule(tx, closeTask, now.Add(openLife)))
}

// closeLatest has the open post, if there is one, show its solution. The caller must save the series with keep.
func closeLatest(tx storage.Tx, s *series, now time.Time) error {
	p, err := posts.Get(tx, s.State.Latest)
	if s.State.Open = false; activity.IsLost(err) {
		return nil
	} else if err != nil || p.State.Stage == closed {
		return err
	}
	if seen := p.State.Seen; !s.State.Excused && !seen.IsZero() && now.Sub(seen) >= fairChance {
		s.State.Required = p.State.Puzzle.Number
	}
	p.State.Stage, p.State.Last = closed, nil
	return errors.Join(refresh(tx, &p, now), p.Schedule(tx, closeTask, now.Add(closedLife)))
}

// refresh saves a post, and has its message edited if that can be done.
func refresh(tx storage.Tx, p *post, now time.Time) error {
	if p.State.Unreachable {
		return p.Save(tx)
	}
	return p.Announce(tx, now)
}

func (f feature) closeWhenDue(_ context.Context, job jobs.Job) error {
	now := f.Clock.Now()
	return f.Store.Update(func(tx storage.Tx) error {
		p, err := posts.Get(tx, job.Subject.ID)
		if err != nil {
			return err
		}
		if owed, err := tx.Job(closeTask, p.Subject.Key()); err != nil || owed.Due.After(now) {
			return err
		}
		s, err := allSeries.Get(tx, p.State.Series)
		switch {
		case activity.IsLost(err) || p.State.Stage == closed:
			return p.Delete(tx)
		case err != nil:
			return err
		case p.State.Stage != open || s.State.Schedule.isOn():
			return p.Schedule(tx, closeTask, now.Add(openLife))
		}
		err = closeLatest(tx, &s, now)
		return errors.Join(err, keep(tx, &s, now))
	})
}
