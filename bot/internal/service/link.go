package service

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// ownBoard turns a match's card into that of one player's board, in their own chat.
func ownBoard(card delivery.Card, m match.Match, about subject.Subject) (delivery.Card, error) {
	if !slices.Contains(storage.BoardKeys(m), about.Key()) { // its player was forgotten while a worker was on its way
		return card, jobs.ErrNotNow
	}
	side := m.Host
	if about.Kind == subject.GuestBoard {
		side = m.Host.Opponent()
	}
	reader, compose, shown := m.Player(side), card.Compose, card.Shown
	card.Place, card.Reader = m.PlaceOf(reader.User), reader.User
	if card.Callee != reader.User {
		card.Callee = ""
	}
	card.Compose = func(v view.View, options view.BoardOptions) (chat.Message, error) {
		message, err := compose(v.For(reader), options)
		return view.OwnBoard(message, reader), err
	}
	card.Manner = func(s delivery.Situation) delivery.Manner { return ownManner(m, side, s) }
	card.Shown = func(string) error { return shown(reader.User) }
	card.Abandoned = func(tx storage.Tx, now time.Time) error {
		err := noteMissed(tx, m, reader.User)
		if err == nil && m.ToMove() == reader { // blocking the bot must not stop one's clock
			err = startClock(tx, m, now)
		}
		return err
	}
	return card, nil
}

// doer returns the side behind a match's latest change, or game.None for the clock.
func doer(m match.Match) game.Color {
	if m.Phase == match.Challenged {
		return m.Host
	}
	return m.Latest.By
}

// ownManner is manner for a board that only one side sees. It is edited, unless that side must be told.
func ownManner(m match.Match, side game.Color, s delivery.Situation) delivery.Manner {
	reader := m.Player(side).User
	manner := delivery.Manner{AnswerInPlace: true, AnnounceInPlace: true, Patience: patience(m, s.Now), Pace: paceIn(s)}
	if s.Callee.Pings != view.Off {
		manner.CallPing = reader
	}
	awaited := calleeOf(m) == reader
	present := s.Now.Sub(*lastActed(m, &s.Display, side)) < presentFor(m)
	lapsed := m.Latest.Verb == match.ExpireOffer || m.Outcome.Reason == match.Expired
	switch {
	case s.Unseen == 0, lapsed && s.Unseen == 1, m.Latest.Verb == match.Withdraw:
	case m.Latest.Verb == match.Remind && awaited && s.Callee.Reminders != view.Off:
		manner.AnnounceInPlace, manner.AnnouncePing = false, reader
	case m.Latest.Verb == match.Remind:
		manner.Muted = true
	case doer(m) == side:
		manner.CallLater = awaited
	case m.Phase != match.Playing, m.Latest.Verb == match.Accept, awaited && !present:
		manner.AnnounceInPlace, manner.AnnouncePing = false, manner.CallPing
	default:
		manner.CallLater = awaited
	}
	return manner
}

// noteMissed leaves word for a player who has blocked the bot. Later news is tried all the same, since nothing tells when they relent.
func noteMissed(tx storage.Tx, m match.Match, user string) error {
	key := storage.BoardKey(m, user)
	display, err := tx.Display(key)
	if err != nil {
		return err
	}
	display.Blocked = false
	return errors.Join(tx.PutDisplay(key, display), noteUndelivered(tx, m, user))
}

// LastActed returns when a player last did something in a match between people, as far as their board has shown it.
func LastActed(tx storage.Tx, m match.Match, player match.Player) (time.Time, error) {
	display, err := tx.Display(storage.BoardKey(m, player.User))
	return *lastActed(m, &display, m.Side(player)), err
}

// doersKey returns the key of the board that the player behind a match's latest change sees.
func doersKey(m match.Match) match.ID {
	return storage.BoardKey(m, m.Player(doer(m)).User)
}

// oweBoards has each of a match's boards shown. Only the doer's waits until due, since no request will show the other.
func oweBoards(tx storage.Tx, m match.Match, due time.Time) (err error) {
	for _, key := range storage.BoardKeys(m) {
		// Showing the change decides anew who is called. An offer that lapses answers nothing.
		if m.Kind() == match.BetweenPeople && m.Latest.Verb != match.ExpireOffer {
			err = errors.Join(err, tx.Cancel(storage.Call, key))
		}
		job := subject.FromKey(key).Job(storage.Deliver, m.Place.Platform, due)
		if key != doersKey(m) {
			job.Due = m.Updated
		}
		err = errors.Join(err, tx.Schedule(job))
	}
	return err
}
