package tournament

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// changeEntry commits a change of the caller's, and tells them the words that it names.
// The card is left to a worker, which shows a crowd's changes as one.
func changeEntry(ctx context.Context, c *command.Call, change func(storage.Tx, *tournament) (key string, _ error)) error {
	var key string
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		t, err := find(c, tx)
		switch {
		case err != nil:
			return err
		case t.State.isOver():
			return refuse("over", nil)
		}
		if key, err = change(tx, &t); err != nil {
			return inWords(err)
		}
		return t.save(tx, now, now)
	})
	if err == nil {
		c.Whisper(ctx, c.View.Say(key, nil))
	}
	return err
}

func join(ctx context.Context, c *command.Call) error {
	return changeEntry(ctx, c, func(tx storage.Tx, t *tournament) (string, error) {
		s := &t.State
		if seat := s.seatOf(c.User); seat != tourney.Nobody && s.inLastRound() {
			return "tournament.joined-last", s.Event.Rejoin(seat)
		} else if seat != tourney.Nobody {
			return "tournament.joined-late", s.Event.Rejoin(seat)
		}
		seat, err := s.Event.Join()
		if err != nil {
			return "", err
		}
		if int(seat) > len(s.Users) {
			s.Users = append(s.Users, "")
		}
		s.Users[seat-1] = c.User
		busy, err := isBusy(tx, t.Place, c.Player())
		key := "tournament.joined"
		if s.Event.Stage == tourney.Running {
			key = "tournament.joined-late"
		} else if busy && !s.MayThread {
			key = "tournament.joined-busy"
		}
		return key, errors.Join(err, kind.PutEntry(tx, t.Activity, c.User, struct{}{}))
	})
}

func leave(ctx context.Context, c *command.Call) error {
	return changeEntry(ctx, c, func(tx storage.Tx, t *tournament) (string, error) {
		s := &t.State
		seat := s.seatOf(c.User)
		if s.Event.Eliminated(seat) {
			return "", tourney.ErrEliminated
		}
		if err := s.Event.Withdraw(seat); err != nil {
			return "", err
		}
		g, _ := s.Event.GameOf(seat, s.round())
		if at := s.tableOf(g.ID); at != nil && at.Match != 0 {
			return "tournament.left-playing", nil
		}
		var err error
		if s.Event.Stage == tourney.Entering {
			s.Users[seat-1] = ""
			if c.User != s.Organiser {
				err = kind.DeleteEntry(tx, t.Activity, c.User)
			}
		}
		return "tournament.left", err
	})
}

// forfeitUnopened decides the games of players who have withdrawn. One that is going is played out.
func (s *state) forfeitUnopened() (err error) {
	withdrawn := func(seat tourney.Seat) bool {
		p, _ := s.Event.Player(seat)
		return p.Status != tourney.Playing
	}
	for _, at := range s.Tables {
		g, _ := s.Event.Game(at.Game)
		if result, absent := forfeits[[2]bool{withdrawn(g.Opener), withdrawn(g.Other)}]; absent && at.Match == 0 && g.Result == tourney.Pending {
			err = errors.Join(err, s.Event.Record(g.ID, result))
		}
	}
	return err
}

// forget keeps a player's results, without their name. A tournament goes on without its organiser, in the admins' hands.
func forget(tx storage.Tx, about subject.Subject, user string, now time.Time) error {
	t, err := load(tx, about.ID)
	if err != nil {
		return err
	}
	s := &t.State
	if s.Organiser == user {
		s.Organiser = ""
	}
	if seat := s.seatOf(user); seat != tourney.Nobody {
		if !s.isOver() {
			_ = s.Event.Withdraw(seat) // they may have left already
		}
		s.Users[seat-1] = ""
	}
	return t.save(tx, now, now)
}

// showGame brings a player to their game, or says why they have none.
func showGame(ctx context.Context, c *command.Call) error {
	m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) {
		t, err := find(c, tx)
		if err != nil {
			return match.Match{}, err
		}
		s := &t.State
		seat := s.seatOf(c.User)
		p, entered := s.Event.Player(seat)
		g, _ := s.Event.GameOf(seat, s.round())
		switch at := s.tableOf(g.ID); {
		case at != nil && at.Match != 0:
			return tx.Match(at.Match)
		case at != nil:
			return match.Match{}, refuse("unopened", nil)
		case s.isOver():
			return match.Match{}, refuse("over", nil)
		case s.Event.Eliminated(seat):
			return match.Match{}, refuse("knocked-out", nil)
		case !entered || p.Status != tourney.Playing:
			return match.Match{}, refuse("not-in", nil)
		case s.inLastRound():
			return match.Match{}, refuse("played-all", nil)
		default:
			return match.Match{}, refuse("between-games", text.Args{"Round": s.round()})
		}
	})
	switch {
	case err != nil:
		return err
	case m.Place != c.Place():
		c.Whisper(ctx, c.View.Pointer(m))
		return nil
	default:
		return c.Show(ctx, m, view.Look{})
	}
}
