package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/tourney"
	"gomokubot/storage"
)

// direct is the one job of a tournament, which it has for as long as it is stored.
const direct storage.Task = "direct"

const (
	// latestStart is how late a round on a fast clock may begin by itself. After longer downtime its players may have left.
	latestStart = 15 * time.Minute
	// slowClock is the shortest time for a move with which nobody need be present.
	slowClock = time.Hour
	// mostUnseen is how often a game may fail to be shown before the channel is taken to be out of reach.
	mostUnseen = 3
	// longestRest is how often the director looks for games that were set aside as damaged, and so would never end.
	longestRest = time.Hour
)

// director is the job that starts rounds, opens games and enforces deadlines. Each of its steps is one transaction that
// reads the tournament anew, so a crash or another process can come between any two.
type director struct{ *command.Env }

func (d director) work(ctx context.Context, job jobs.Job) error {
	id := job.Subject.ID
	t, err := d.change(job.Platform, id, d.keepTime)
	if err != nil {
		return err
	}
	if len(t.State.Tables) > 0 {
		if err := d.showRound(ctx, t); err != nil {
			return err
		}
	}
	rest, err := d.openGames(ctx, t)
	if err != nil {
		return err
	}
	_, err = d.change(job.Platform, id, func(tx storage.Tx, t *tournament, now time.Time) error {
		next, err := t.nextLook(tx, now, rest)
		if t.State.isOver() && !now.Before(next) {
			return t.Delete(tx)
		}
		return errors.Join(err, t.Schedule(tx, direct, next))
	})
	return err
}

// change runs a step while players can reach the bot, and returns the tournament as that has left it.
func (d director) change(platform string, id uint64, step func(storage.Tx, *tournament, time.Time) error) (t tournament, _ error) {
	err := d.WhileOnline(platform, func(tx storage.Tx, now time.Time) (err error) {
		if t, err = load(tx, id); err != nil {
			return err
		}
		return step(tx, &t, now)
	})
	return t, err
}

// keepTime acts on a deadline that has passed: it begins a round, waits for the organiser, or stops the tournament.
func (d director) keepTime(tx storage.Tx, t *tournament, now time.Time) (err error) {
	s := &t.State
	passed := func(deadline time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }
	lacksPlayers := s.Event.Stage == tourney.Entering && len(s.Event.Seats()) < tourney.MinPlayers
	switch {
	case s.isOver():
		return nil
	case slices.ContainsFunc(s.Tables, func(at table) bool { return at.Unseen >= mostUnseen }):
		err = t.stop(d.Env, tx, unreachable, now)
	case passed(s.Lapses):
		err = t.stop(d.Env, tx, lapsed, now)
	case !passed(s.Next):
		return t.reopenLost(tx, now)
	case now.Sub(s.Next) > latestStart && (s.moveTime() < slowClock || lacksPlayers):
		s.Next, s.Lapses, s.Missed = time.Time{}, now.Add(startWithin), true
		t.repost()
	case lacksPlayers:
		err = t.stop(d.Env, tx, tooFew, now)
	default:
		err = t.begin(tx, now)
	}
	return errors.Join(err, t.save(tx, now, now))
}

// reopenLost frees the tables whose games have been set aside as damaged. It asks
// only after a long rest, since reading every game conflicts with every move.
func (t *tournament) reopenLost(tx storage.Tx, now time.Time) error {
	s := &t.State
	if len(s.Tables) == 0 || now.Sub(s.Checked) < longestRest {
		return nil
	}
	s.Checked = now
	lost := false
	for i, at := range s.Tables {
		if at.Match == 0 {
			continue
		}
		if _, err := tx.Match(at.Match); errors.Is(err, storage.ErrNotFound) {
			s.Tables[i].Match, lost = 0, true
		} else if err != nil {
			return err
		}
	}
	if lost { // a player may have withdrawn since
		return t.save(tx, now, now)
	}
	return t.Save(tx)
}

// showRound posts a new round's card, so that it stands above the boards.
func (d director) showRound(ctx context.Context, t tournament) error {
	var display storage.Display
	err := d.Store.View(func(tx storage.Tx) (err error) {
		display, err = tx.Display(t.Subject.Key())
		return err
	})
	if err != nil || display.Revision >= t.State.Repost || display.Failures > 0 {
		return err
	}
	return d.Delivery.Show(ctx, t.Subject, delivery.Occasion{})
}

// nextLook returns when there is next something to do. A game that could be opened now is due after the pause rest.
func (t *tournament) nextLook(tx storage.Tx, now time.Time, rest time.Duration) (time.Time, error) {
	s := &t.State
	switch {
	case s.isOver():
		return s.Ended.Add(keptFor), nil
	case len(s.Tables) == 0:
		return cmp.Or(s.Next, s.Lapses), nil
	}
	next := now.Add(longestRest)
	for _, at := range s.Tables {
		if at.Match != 0 {
			continue
		}
		busy, err := t.busyAt(tx, at)
		if err != nil {
			return next, err
		}
		due := now.Add(rest)
		if until := cmp.Or(at.Wait.Deadline, at.Wait.Retry); busy != [2]bool{} && at.Unseen < mostUnseen && until.After(due) {
			due = until
		}
		if due.Before(next) {
			next = due
		}
	}
	return next, nil
}
