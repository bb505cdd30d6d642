package service

import (
	"errors"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// shortestKeep leaves a finished match's last board time to go out, and to be used.
	shortestKeep = time.Hour
	// exhibitionLife is how long a finished exhibition can be reviewed and replayed.
	exhibitionLife = 7 * 24 * time.Hour
)

// keptUntil returns when a finished match is deleted, or the zero time if only Options.KeepGames ends it.
func keptUntil(m match.Match) time.Time {
	switch {
	case !m.WasPlayed():
		// One that lasted days may not be looked at for days, and cannot be piled up quickly.
		return m.Updated.Add(min(max(m.Updated.Sub(m.Created), shortestKeep), exhibitionLife))
	case m.Kind() == match.Exhibition:
		return m.Updated.Add(exhibitionLife)
	case isOrphan(m):
		return m.Updated.Add(shortestKeep)
	default:
		return time.Time{}
	}
}

// isOrphan reports whether a match is in nobody's history.
func isOrphan(m match.Match) bool { return m.Phase == match.Over && len(m.Users()) == 0 }

// pruneMatch deletes a finished match whose time is up, once its last board has gone out.
func pruneMatch(tx storage.Tx, m match.Match, now time.Time) error {
	if until := keptUntil(m); until.IsZero() || until.After(now) {
		return put(tx, m)
	}
	for _, key := range storage.BoardKeys(m) {
		if _, err := tx.Job(storage.Deliver, key); err == nil {
			return tx.Schedule(storage.Tick.On(m, now.Add(shortestKeep)))
		} else if !errors.Is(err, storage.ErrNotFound) {
			return err
		}
	}
	return tx.DeleteMatch(m)
}

// schedulePruning gives its job to a dead challenge that the first release stored without one.
func schedulePruning(tx storage.Tx, id match.ID, _ time.Time) error {
	m, err := tx.Match(id)
	switch {
	case errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged):
		return nil
	case err != nil:
		return err
	}
	return put(tx, m)
}
