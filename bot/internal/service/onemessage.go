package service

import (
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// inOneMessage turns a match's card into that for a place which is one message. A game and its rematches share it.
func (s *Service) inOneMessage(tx storage.Tx, m match.Match, card delivery.Card) (delivery.Card, error) {
	held, err := tx.Held(m.Place)
	if err != nil {
		return card, err
	}
	own, err := s.withEarlierBoard(tx, m, card)
	own.Manner = func(situation delivery.Situation) delivery.Manner { return oneMessageManner(m, situation) }
	own.Abandoned = func(storage.Tx, time.Time) error { return nil } // no command comes here, to be told of it
	if own.Replaced = held != m.ID; own.Replaced {
		// Its last edit may have been on its way when the rematch's went out.
		own.Attempted = func(tx storage.Tx, now time.Time) error { return Refresh(tx, m.Place, now) }
	}
	return own, err
}

// withEarlierBoard keeps the last game in view until its rematch has begun.
func (s *Service) withEarlierBoard(tx storage.Tx, m match.Match, card delivery.Card) (delivery.Card, error) {
	if m.Started() {
		return card, nil
	}
	earlier, err := s.board(tx, subject.OfMatch(m.RematchOf))
	if errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) {
		return card, nil
	}
	compose := card.Compose
	card.Compose = func(v view.View, options view.BoardOptions) (chat.Message, error) {
		board, failure := earlier.Compose(v, options)
		challenge, err := compose(v, options)
		return view.UnderBoard(board, challenge), errors.Join(failure, err)
	}
	return card, err
}

// oneMessageManner calls nobody, since an edit cannot.
func oneMessageManner(m match.Match, s delivery.Situation) delivery.Manner {
	return delivery.Manner{
		Muted: m.Latest.Verb == match.Remind,
		Minor: s.Unseen == 1 && (m.Latest.Verb == match.Remind || m.Latest.Verb == match.ExpireOffer || m.Outcome.Reason == match.Expired),
		Pace:  paceIn(s),
	}
}

// heldMatch returns the match that a place's one message is for, or storage.ErrNotFound.
func heldMatch(tx storage.Tx, place match.Place) (match.Match, error) {
	id, err := tx.Held(place)
	if err != nil {
		return match.Match{}, err
	}
	return tx.Match(id)
}

// GivenUp returns the match of a place's one message if that has news which no worker will show, and otherwise storage.ErrNotFound.
func GivenUp(tx storage.Tx, place match.Place) (match.Match, error) {
	m, err := heldMatch(tx, place)
	if err != nil {
		return m, err
	}
	display, err := tx.Display(m.ID)
	if _, none := tx.Job(storage.Deliver, m.ID); err == nil && (none == nil || display.Revision == m.Revision) {
		err = storage.ErrNotFound
	}
	return m, err
}

// Refresh has a worker edit a place's one message, although nothing is news.
func Refresh(tx storage.Tx, place match.Place, now time.Time) error {
	switch m, err := heldMatch(tx, place); {
	case errors.Is(err, storage.ErrNotFound):
		return nil
	case err != nil:
		return err
	default:
		return delivery.Outdate(tx, subject.OfMatch(m.ID), place.Platform, now)
	}
}
