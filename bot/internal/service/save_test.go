package service

import (
	"testing"
	"time"

	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

// act has the player to move in match 1 act a minute from now. It returns the match, and when its tick is due.
func (r rig) act(action match.Action) (m match.Match, tick time.Time) {
	r.Helper()
	time.Sleep(time.Minute)
	m, err := r.Amend(1, func(m match.Match, now time.Time) (match.Match, error) {
		action.By = m.ToMove()
		return m.Apply(action, now)
	})
	if err == nil {
		err = r.Store.View(func(tx storage.Tx) error {
			job, err := tx.Job(storage.Tick, 1)
			tick = job.Due
			return err
		})
	}
	if err != nil {
		r.Fatal(err)
	}
	return m, tick
}

func TestAReminderKeepsItsTimeAlthoughBriskMovesLeaveItsTick(t *testing.T) {
	inBubble(t, func(r rig) {
		r.SetOnline("test", true)
		beginDuels(r.T, r.Service, 1)
		_, first := r.act(match.Action{Verb: match.Move, Point: gametest.Point(r, "h8")})
		m, second := r.act(match.Action{Verb: match.Move, Point: gametest.Point(r, "h9")})
		if !second.Equal(first) {
			r.Errorf("the tick went from %v to %v", first, second)
		}
		for _, step := range []struct {
			wait     time.Duration
			reminded bool
		}{{time.Until(m.Due()) - time.Second, false}, {2 * time.Second, true}} {
			r.pass(step.wait)
			if now, err := r.load(1); err != nil || now.Reminded != step.reminded {
				r.Errorf("reminded: %v (%v), %v before it is due", now.Reminded, err, m.Due().Sub(r.Clock.Now()))
			}
		}
	})
}

func TestAnEarlierDeadlineMovesTheTick(t *testing.T) {
	inBubble(t, func(r rig) {
		beginDuels(r.T, r.Service, 1)
		_, before := r.act(match.Action{Verb: match.Move, Point: gametest.Point(r, "h8")})
		if m, tick := r.act(match.Action{Verb: match.Draw}); !tick.Equal(m.Due()) || !tick.Before(before) {
			r.Errorf("the tick went from %v to %v, and the offer lapses at %v", before, tick, m.Due())
		}
	})
}
