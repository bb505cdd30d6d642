package service

import (
	"errors"
	"time"

	"gomokubot/bot/internal/subject"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Forget ends a user's live matches and removes all that is stored about them.
// Their opponents keep their games, against a player without a name.
func (s *Service) Forget(event Event, user string) error {
	return s.Update(event, func(tx storage.Tx, now time.Time) error {
		matches, err := tx.Naming(event.Platform, user)
		if err != nil {
			return err
		}
		for _, m := range matches {
			if err := s.forgetIn(tx, m, user, now); err != nil {
				return err
			}
		}
		if err := s.forgetInActivities(tx, event.Platform, user, now); err != nil {
			return err
		}
		return errors.Join(tx.DeletePlayer(event.Platform, user), tx.NoteForgetting(event.Platform, user, now))
	})
}

// ForgetIn takes a user out of an activity.
type ForgetIn func(tx storage.Tx, activity subject.Subject, user string, now time.Time) error

func (s *Service) forgetInActivities(tx storage.Tx, platform, user string, now time.Time) error {
	activities, err := tx.ActivitiesOf(platform, user)
	for _, a := range activities {
		about := subject.FromKey(a.Key)
		if forget := s.Forgetters[about.Kind]; forget != nil {
			err = errors.Join(err, forget(tx, about, user, now))
		}
	}
	return err
}

func (s *Service) forgetIn(tx storage.Tx, m match.Match, user string, now time.Time) (err error) {
	switch {
	case m.Phase != match.Over:
		if m, err = leave(m, match.Player{User: user}, now); err != nil {
			return err
		}
		if m, err = s.Save(tx, m, now); err != nil {
			return err
		}
	case isOrphan(m.Without(user)):
		return tx.DeleteMatch(m)
	}
	return put(tx, m.Without(user))
}

func leave(m match.Match, player match.Player, now time.Time) (match.Match, error) {
	if ticked, _ := m.Tick(now); ticked.Phase == match.Over {
		return ticked, nil
	}
	verb := match.Decline
	switch {
	case m.Kind() == match.Exhibition:
		verb = match.Stop
	case m.Phase == match.Playing:
		verb = match.Resign
	case m.Side(player) == m.Host:
		verb = match.Withdraw
	}
	return m.Apply(match.Action{Verb: verb, By: player}, now)
}
