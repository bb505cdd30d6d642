package match

import (
	"time"

	"gomokubot/game"
)

// TakesReplies reports whether the match is slow enough for its players to have moves made for them.
func (m Match) TakesReplies() bool { return m.Kind() == BetweenPeople && m.Clock >= longClock }

// Reply returns the match after a move that the player to move has left ready. It is part of the change
// that brought it about, so Latest and Revision stay. So does a draw offer, which nobody has yet considered.
func (m Match) Reply(p game.Point, now time.Time) (Match, error) {
	next, err := m.Apply(Action{Verb: Move, By: m.ToMove(), Point: p}, now)
	if err != nil {
		return m, err
	}
	next.Latest, next.Revision, next.Replies = m.Latest, m.Revision, m.Replies+1
	if m.Offer.Verb == Draw && next.Phase == Playing {
		next.Offer, next.OfferDeadline = m.Offer, m.OfferDeadline
	}
	return next, nil
}
