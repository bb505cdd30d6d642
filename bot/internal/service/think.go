package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// think plays the AI's turn. It holds no lock while it searches, and submits its
// move like any player, so a search that an undo has overtaken is just refused.
func (s *Service) think(ctx context.Context, id match.ID) error {
	m, _, err := s.load(id)
	if err != nil {
		return err
	}
	engine := m.ToMove()
	if !engine.IsAI() {
		return nil // the change that ended its turn also removed this job
	}
	ctx, done := s.searches.begin(ctx, m)
	defer done()

	level := s.Level(engine.Level)
	earliest := time.After(level.MinDelay)
	// Mixing in the number of moves, not the position counter, means that an undo
	// cannot be used to make the AI roll its dice again.
	point, err := s.Pool.Choose(ctx, m.Game, level, m.Seed+uint64(m.Game.Len()))
	if err == nil {
		select {
		case <-earliest:
		case <-ctx.Done():
		}
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // overtaken, or shutting down with the job still stored
	}
	if err != nil {
		return err
	}

	_, err = s.commit(func(tx storage.Tx, now time.Time) (match.Match, error) {
		current, err := tx.Match(id)
		if err != nil {
			return current, err
		}
		return current.Apply(match.Action{Verb: match.Move, By: engine, Point: point, Position: m.Position}, now)
	}, 0)
	if errors.Is(err, match.Stale) || errors.Is(err, match.Finished) {
		return nil
	}
	return err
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
