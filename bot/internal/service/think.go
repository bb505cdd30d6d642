package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Think is the job that plays the AI's turn. It holds no lock while it searches, and submits
// its move like any player, so a search that an undo has overtaken is just refused.
func (s *Service) Think(ctx context.Context, job jobs.Job) error {
	var m match.Match
	err := s.Store.View(func(tx storage.Tx) (err error) {
		m, err = tx.Match(job.Subject.Key())
		return err
	})
	if err != nil {
		return err
	}
	engine := m.ToMove()
	if !engine.IsAI() {
		return nil // the change that ended its turn also removed this job
	}
	ctx, done := s.searches.begin(ctx, m)
	defer done()

	earliest := time.After(s.Level(engine.Level).MinDelay)
	budget := aiBudget(m)
	actions, err := s.decide(ctx, m, budget)
	if err == nil && m.Kind() == match.AgainstAI { // an exhibition has its own pace
		select {
		case <-earliest:
		case <-ctx.Done():
		}
	}
	if ctx.Err() != nil {
		return nil // overtaken, or shutting down with the job still stored
	}
	if err != nil {
		return err
	}

	actions[0].Position, actions[0].Took = m.Position, budget.Spent()
	_, err = s.Amend(m.ID, func(m match.Match, now time.Time) (_ match.Match, err error) {
		for _, action := range actions {
			action.By = engine
			if m, err = m.Apply(action, now); err != nil {
				break
			}
		}
		return m, err
	})
	switch {
	case errors.Is(err, match.Stale) || errors.Is(err, match.Finished):
		return nil
	case errors.Is(err, match.TimeUp): // the outage that kept it waiting is yet to be credited
		return jobs.ErrNotNow
	}
	return err
}

// decide returns the AI's turn, which in an opening can be several actions.
func (s *Service) decide(ctx context.Context, m match.Match, budget *work.Budget) ([]match.Action, error) {
	position := work.Position{
		Owner: fair.OwnerAt(m.Place, readerOf(m)), Game: m.Game, Level: s.Level(m.ToMove().Level), Exhibition: m.Kind() == match.Exhibition,
		Budget: budget,
		// Mixing in the number of moves, not the position counter, means that an undo
		// cannot be used to get another random choice from the AI.
		Seed: m.Seed + uint64(m.Game.Len()),
	}
	if m.InOpening() {
		return s.Work.Open(ctx, position, m)
	}
	point, err := s.choose(ctx, m, position)
	return []match.Action{{Verb: match.Move, Point: point}}, err
}

func (s *Service) choose(ctx context.Context, m match.Match, position work.Position) (game.Point, error) {
	if !position.Level.Adaptive || m.Kind() != match.AgainstAI {
		return s.Work.Choose(ctx, position)
	}
	var opponent storage.Standing
	err := s.Store.View(func(tx storage.Tx) (err error) {
		opponent, err = tx.Standing(m.Place, m.Users()[0])
		return err
	})
	if err != nil {
		return game.Point{}, err
	}
	return s.Work.ChooseAdaptive(ctx, position, coach.Adaptive(opponent.Adaptive))
}

// searches lets a change to a match stop the search that it makes pointless.
type searches struct{ byMatch sync.Map }

type search struct {
	revision uint32
	cancel   context.CancelFunc
}

func (s *searches) begin(ctx context.Context, m match.Match) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(ctx)
	s.byMatch.Store(m.ID, search{m.Revision, cancel})
	return ctx, func() {
		s.byMatch.Delete(m.ID)
		cancel()
	}
}

func (s *searches) cancelOutdated(m match.Match) {
	if value, ok := s.byMatch.Load(m.ID); ok && value.(search).revision < m.Revision {
		value.(search).cancel()
	}
}
