package match

import (
	"slices"
	"time"

	"gomokubot/game"
)

// UndoLength returns how many moves go back to give a side its previous turn
// again: 1 or 2, or 0 if it has not moved since the opening.
func (m Match) UndoLength(side game.Color) int {
	n := 1
	switch {
	case m.Step != "" && side != m.Actor():
		return 0
	case m.Step == "" && side == m.Actor():
		n = 2
	}
	if m.Game.Len()-n < m.Floor {
		return 0
	}
	return n
}

func (m *Match) askUndo(d Deed, now time.Time) error {
	n := m.UndoLength(d.By)
	switch {
	case m.MayUndoOffer() && d.By == m.Actor():
		m.undoOffer()
		n = 0
	case n == 0 && m.Opening.picksSides():
		return OpeningStands
	case n == 0:
		return NothingToUndo
	case m.Step != "": // the opponent has had no say yet, so there is nothing to consent to
	case m.HasAI():
		m.Assisted = true
	default:
		return m.offer(d, now)
	}
	m.setGame(m.Game.Undo(n))
	return nil
}

func (m *Match) askDraw(d Deed, now time.Time) error {
	switch {
	case m.HasAI():
		return NoDrawWithAI
	case m.Step != "":
		return OpeningFirst
	case m.Offer == Deed{Draw, d.By.Opponent()}: // both want it
		return m.answer(Draw, d.By, true)
	default:
		return m.offer(d, now)
	}
}

func (m *Match) offer(d Deed, now time.Time) error {
	switch {
	case m.Offer.By == d.By.Opponent():
		return AnswerFirst
	case m.Offer.By == d.By:
		return OfferOpen
	case slices.Contains(m.Offered, d):
		return AlreadyOffered
	}
	m.Offer, m.OfferDeadline = d, now.Add(m.offerLife())
	m.Offered = append(slices.Clip(m.Offered), d)
	return nil
}

func (m *Match) answer(offered Verb, side game.Color, accept bool) error {
	switch {
	case m.Offer.Verb != offered:
		return NoOffer
	case m.Offer.By == side:
		return NotYourAnswer
	case !accept:
		m.dropOffer()
	case offered == Draw:
		m.concede(game.None, Agreed)
	default:
		m.setGame(m.Game.Undo(m.UndoLength(m.Offer.By)))
	}
	return nil
}

func (m *Match) dropOffer() { m.Offer, m.OfferDeadline = Deed{}, time.Time{} }
