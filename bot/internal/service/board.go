package service

import (
	"errors"
	"math"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// board returns a match as a card.
func (s *Service) board(tx storage.Tx, about subject.Subject) (delivery.Card, error) {
	m, err := tx.Match(match.ID(about.ID))
	var display storage.Display
	if err == nil {
		display, err = tx.Display(m.ID)
	}
	now := s.Clock.Now() // a platform may compose the card again much later, for a reader of another language
	card := delivery.Card{
		Place: m.Place, Revision: m.Revision, Created: m.Created, Reader: readerOf(m), Class: fair.Live, Thinking: m.ToMove().IsAI(),
		Callee: calleeOf(m), Private: m.Private, Shared: m.Kind() == match.BetweenPeople,
		Compose: func(v view.View, options view.BoardOptions) (chat.Message, error) {
			options.Ladder, options.Page, options.Now = s.Ladder, s.Passes.PageOf(m), now
			if display.AttachByURL {
				options.PictureURL = s.Passes.PictureURLs(m)
				options.TextOnly = options.TextOnly || options.PictureURL == nil
			}
			message, err := v.Board(m, options)
			return v.ForAnswers(message, m, options), err
		},
		InOneMessage: func(tx storage.Tx, card delivery.Card) (delivery.Card, error) { return s.inOneMessage(tx, m, card) },
		Manner:       func(situation delivery.Situation) delivery.Manner { return manner(m, situation) },
		Note:         func(display *storage.Display) { noteDeed(m, display) },
		Shown:        func(onlyTo string) error { return s.startClockOf(m, onlyTo) },
		// The AI waits for the attempt, so that the player's stone shows before its reply.
		Attempted: func(tx storage.Tx, now time.Time) error { return scheduleThinking(tx, m, now) },
		Abandoned: func(tx storage.Tx, now time.Time) error { return s.abandon(tx, m, now) },
	}
	if m.Kind() == match.Exhibition {
		card.Class = fair.Asked
	}
	if m.ByLink() {
		return ownBoard(card, m, about)
	}
	return card, err
}

// readerOf returns the person whom a match waits for, or else the one person in it.
func readerOf(m match.Match) string {
	switch users := m.Users(); {
	case m.Phase == match.Challenged:
		return m.Guest().User
	case len(users) == 1:
		return users[0]
	default:
		return m.Player(m.Actor()).User
	}
}

// abandon leaves word of a board that cannot be posted for the players' next commands.
// An exhibition that nobody can see is stopped.
func (s *Service) abandon(tx storage.Tx, m match.Match, now time.Time) error {
	// Nothing is wrong if a whisper has gone out of reach, or a private chat is yet to be opened.
	display, err := tx.Display(m.ID)
	if err != nil || m.Private || m.Place.IsPrivate() && m.Kind() == match.AgainstAI && display.Revision == 0 {
		return err
	}
	for _, user := range m.Users() {
		if display.AnswersOnly { // nor if an answer has: the next click catches the board up
			break
		}
		if err := noteUndelivered(tx, m, user); err != nil {
			return err
		}
	}
	if stopped, refused := m.Apply(match.Action{Verb: match.Stop, Admin: true}, now); refused == nil {
		_, err := s.Save(tx, stopped, now)
		return err
	}
	return nil
}

func noteUndelivered(tx storage.Tx, m match.Match, user string) error {
	standing, err := tx.Standing(m.PlaceOf(user), user)
	if !slices.Contains(standing.Undelivered, m.ID) {
		standing.Undelivered = append(standing.Undelivered, m.ID)
	}
	return errors.Join(err, tx.PutStanding(standing))
}

// Repost does for a kind of activity what Service.Repost does for matches. The place has no channel.
type Repost func(tx storage.Tx, server match.Place, now time.Time) error

// Repost has a server's live boards posted anew, and forgets the old ones.
func (s *Service) Repost(platform, server string) error {
	return s.update(func(tx storage.Tx, now time.Time) error {
		place := match.Place{Platform: platform, Server: server}
		live, err := tx.LiveInServer(place, math.MaxInt)
		for _, repost := range s.Reposts {
			err = errors.Join(err, repost(tx, place, now))
		}
		for _, m := range live {
			old, unread := tx.Display(m.ID)
			err = errors.Join(err, unread, tx.PutDisplay(m.ID, storage.Display{Language: old.Language, PadSize: old.PadSize}),
				tx.Schedule(storage.Deliver.On(m, now)))
		}
		return err
	})
}
