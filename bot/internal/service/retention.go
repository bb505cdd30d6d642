package service

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/subject"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	sweepInterval = time.Hour
	// sweepBatch keeps each transaction too short to hold up a move, and sweepPause leaves room between them.
	sweepBatch, sweepPause = 50, 10 * time.Millisecond
)

// expireGames deletes the finished games that are older than KeepGames, until ctx ends.
// It looks through the archive and stores no jobs, so a changed setting holds for all games at once.
func (s *Service) expireGames(ctx context.Context) {
	for s.KeepGames > 0 && ctx.Err() == nil {
		jumped := s.Clock.Jumped()
		deleted, err := s.sweep(ctx, s.Clock.Now().Add(-s.KeepGames))
		if deleted > 0 {
			s.Logger.Info("deleted finished games, as storage.keep_games_days asks", "games", deleted)
		}
		if err != nil {
			s.Logger.Warn("old games were not deleted", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-jumped:
		case <-time.After(sweepInterval):
		}
	}
}

func (s *Service) sweep(ctx context.Context, cutoff time.Time) (deleted int, _ error) {
	for from := storage.Cursor(""); ; {
		var expired []match.ID
		var next storage.Cursor
		err := s.Store.View(func(tx storage.Tx) (err error) {
			expired, next, err = findExpired(tx, from, cutoff)
			return err
		})
		if err == nil && len(expired) > 0 {
			err = s.Store.Update(func(tx storage.Tx) error { return deleteExpired(tx, expired, cutoff) })
		}
		if err != nil {
			return deleted, err
		}
		if deleted, from = deleted+len(expired), next; from == "" {
			return deleted, nil
		}
		select {
		case <-ctx.Done():
			return deleted, nil
		case <-time.After(sweepPause):
		}
	}
}

// findExpired looks at one batch. The list ends at a game that began after the cutoff, as all later ones did.
func findExpired(tx storage.Tx, from storage.Cursor, cutoff time.Time) (expired []match.ID, next storage.Cursor, _ error) {
	ids, next, err := tx.Archived(from, sweepBatch)
	if err != nil {
		return nil, "", err
	}
	tx.Expect(ids)
	for _, id := range ids {
		switch m, isExpired, err := loadExpired(tx, id, cutoff); {
		case err != nil:
			return nil, "", err
		case m.Created.After(cutoff):
			return expired, "", nil
		case isExpired:
			expired = append(expired, id)
		}
	}
	return expired, next, nil
}

// deleteExpired asks again, since a game can be reopened.
func deleteExpired(tx storage.Tx, ids []match.ID, cutoff time.Time) error {
	for _, id := range ids {
		m, isExpired, err := loadExpired(tx, id, cutoff)
		if isExpired {
			err = tx.DeleteMatch(m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// loadExpired spares a tournament's games for as long as the tournament can be exported.
func loadExpired(tx storage.Tx, id match.ID, cutoff time.Time) (m match.Match, isExpired bool, err error) {
	m, err = tx.Match(id)
	isExpired = err == nil && m.Phase == match.Over && !m.Updated.After(cutoff)
	if isExpired && m.InEvent() {
		_, err = tx.Activity(subject.Subject{Kind: subject.Tournament, ID: m.Event.ID}.Key())
		isExpired = errors.Is(err, storage.ErrNotFound)
	}
	if errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) {
		err = nil
	}
	return m, isExpired, err
}
