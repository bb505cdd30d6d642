package storage

import (
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"gomokubot/game/match"
)

// ForgetInCopies removes a user from the copies that upgrades have saved, so that going back to one does not bring
// their data back. Each copy stays in its format. Their live games there are deleted, since nobody could finish them.
func (s *Store) ForgetInCopies(platform, user string) error {
	if s.mode == readOnly {
		return errReadOnly
	}
	s.forgetting.Lock() // a file admits one writer
	defer s.forgetting.Unlock()
	names, err := s.backend.copies()
	for _, name := range names {
		failure := s.backend.withCopy(name, func(saved backend) error {
			store := Store{backend: saved, mode: readWrite, caches: newCaches()}
			return store.Update(func(tx Tx) error { return tx.forget(platform, user) })
		})
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", name, failure))
		}
	}
	return err
}

func (tx Tx) forget(platform, user string) error {
	matches, err := tx.Naming(platform, user)
	for _, m := range matches {
		if rest := m.Without(user); m.Phase == match.Over && len(rest.Users()) > 0 {
			err = errors.Join(err, tx.PutMatch(rest))
		} else {
			err = errors.Join(err, tx.DeleteMatch(m))
		}
	}
	return errors.Join(err, tx.DeletePlayer(platform, user))
}

func (*boltFile) withCopy(path string, use func(backend) error) error {
	saved, err := checkAndOpen(path, readWrite)
	if err != nil {
		return err
	}
	return errors.Join(use(saved), saved.close())
}

func (p *postgres) withCopy(table string, use func(backend) error) error {
	return use(&postgres{pool: p.pool, sql: statementsFor(pgx.Identifier{table}.Sanitize())})
}
