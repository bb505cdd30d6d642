package vote

import (
	"context"
	"errors"
	"math"
	"time"

	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// worker runs the games' jobs.
type worker struct{ *command.Env }

// owner makes the channel a member of its server, so that no one person pays for the AI's time.
func owner(place match.Place) fair.Owner { return fair.OwnerAt(place, "#"+place.Channel) }

// tick counts the votes, plays the winner when the clock has ended, and puts away a game that nobody votes in.
func (w worker) tick(_ context.Context, job jobs.Job) error {
	return w.WhileOnline(job.Platform, func(tx storage.Tx, now time.Time) error {
		p, err := games.Get(tx, job.Subject.ID)
		switch s := p.State; {
		case err != nil:
			return err
		case !s.isLive():
			return tx.Cancel(tickTask, p.Subject.Key())
		case s.Voting && (!s.Recount.IsZero() || !now.Before(s.Deadline)):
			return count(tx, p, now)
		case !now.Before(s.Deadline):
			return end(tx, &p, view.VoteExpired, now)
		default:
			return scheduleTick(tx, p)
		}
	})
}

func count(tx storage.Tx, p poll, now time.Time) error {
	ballots, err := games.Entries(tx, p)
	if err != nil {
		return err
	}
	s := &p.State
	if len(s.Tally) == 0 { // the board has yet to say that the clock runs
		s.Urgent = p.Revision + 1
	}
	s.Tally, s.Recount, s.Voters = tally(ballots, s.move()), time.Time{}, len(voters(ballots))
	switch {
	case len(s.Tally) == 0: // all who had voted have deleted their data
		return beginTurn(tx, &p, now, now)
	case now.Before(s.Deadline):
		return errors.Join(p.Announce(tx, now), scheduleTick(tx, p))
	}
	s.Won, s.Cast = s.Tally[0].Count, view.CountVotes(s.Tally)
	return play(tx, p, s.Tally[0].Point, now)
}

// play makes a move of either side.
func play(tx storage.Tx, p poll, point game.Point, now time.Time) (err error) {
	s := &p.State
	if s.Game, err = s.Game.Play(point); err != nil {
		return err
	}
	switch {
	case s.Game.Over():
		return end(tx, &p, view.VotePlayedOut, now)
	case s.aiToMove(): // a quick answer is shown together with the move
		return errors.Join(beginTurn(tx, &p, now, now.Add(urgentPace)), p.Schedule(tx, thinkTask, now))
	}
	if s.Game.Len() > 1 { // each voter's receipt has pushed the old board up
		s.Posted = p.Revision + 1
	}
	return errors.Join(beginTurn(tx, &p, now, now), tx.Cancel(thinkTask, p.Subject.Key()))
}

// think holds no lock while it searches. If the game is stopped meanwhile, the move is dropped.
func (w worker) think(ctx context.Context, job jobs.Job) error {
	var before poll
	err := w.Store.View(func(tx storage.Tx) (err error) {
		before, err = games.Get(tx, job.Subject.ID)
		return err
	})
	if err != nil || !before.State.aiToMove() {
		return err // what ended the AI's turn also removed this job
	}
	s, level := before.State, w.Level(before.State.Level)
	point, err := w.Work.Choose(ctx, work.Position{Owner: owner(before.Place), Game: s.Game, Level: level, Seed: s.Seed + uint64(s.Game.Len())})
	if ctx.Err() != nil {
		return nil // shutting down, with the job still stored
	}
	if err != nil {
		return err
	}
	return w.Store.Update(func(tx storage.Tx) error {
		p, err := games.Get(tx, job.Subject.ID)
		if err != nil || !p.State.aiToMove() || p.State.move() != s.move() {
			return err
		}
		return play(tx, p, point, w.Clock.Now())
	})
}

func (w worker) prune(_ context.Context, job jobs.Job) error {
	return w.Store.Update(func(tx storage.Tx) error {
		p, err := games.Get(tx, job.Subject.ID)
		if err != nil {
			return err
		}
		return p.Delete(tx)
	})
}

// credit moves each live game's deadline by as much of an outage as fell within its wait.
func credit(tx storage.Tx, platform string, from, to time.Time) error {
	ticks, err := tx.Jobs(tickTask, platform, math.MaxInt)
	if err != nil {
		return err
	}
	for _, tick := range ticks {
		p, err := games.Get(tx, subject.FromKey(tick.Match).ID)
		if activity.IsLost(err) { // that must not cost the others their time
			continue
		} else if err != nil {
			return err
		}
		s := &p.State
		lost := min(to.Sub(from), to.Sub(s.Deadline.Add(-s.wait())))
		s.Deadline = s.Deadline.Add(max(lost, 0))
		if s.Voting { // its board shows the deadline
			err = announceSoon(tx, &p, to)
		} else {
			err = p.Save(tx)
		}
		if err := errors.Join(err, scheduleTick(tx, p)); err != nil {
			return err
		}
	}
	return nil
}
