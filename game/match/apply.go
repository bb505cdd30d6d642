package match

import (
	"slices"
	"time"

	"gomokubot/game"
)

// Verb is a kind of action.
type Verb string

// The answers to a challenge.
const (
	Accept   Verb = "accept"
	Decline  Verb = "decline"
	Withdraw Verb = "withdraw"
)

// The actions in a game. Between people, Undo and Draw are offers.
const (
	Move        Verb = "move"
	Resign      Verb = "resign"
	Undo        Verb = "undo"
	AcceptUndo  Verb = "accept-undo"
	DeclineUndo Verb = "decline-undo"
	Draw        Verb = "draw"
	AcceptDraw  Verb = "accept-draw"
	DeclineDraw Verb = "decline-draw"
)

// Action is what a player wants to do.
type Action struct {
	Verb Verb
	By   Player
	// Point is where a Move goes.
	Point game.Point
	// Position, unless zero, is the Match.Position that the player was looking at.
	Position uint32
}

// Apply returns the match after an action. The error is a Refusal, or the game
// package's for an illegal move, and comes with the match unchanged.
func (m Match) Apply(a Action, now time.Time) (Match, error) {
	if err := m.Allows(a); err != nil {
		return m, err
	}
	next := m
	next.Latest = Deed{a.Verb, m.Side(a.By)}
	if err := next.carryOut(next.Latest, a.Point); err != nil {
		return m, err
	}
	next.Revision++
	next.Updated = now
	return next, nil
}

// Allows checks who acts and when, but not yet what the action asks for.
func (m Match) Allows(a Action) error {
	side := m.Side(a.By)
	answersChallenge := a.Verb == Accept || a.Verb == Decline || a.Verb == Withdraw
	switch {
	case side == game.None:
		return Onlooker
	case m.Phase == Over:
		return Finished
	case a.Position != 0 && a.Position != m.Position:
		return Stale
	case a.Verb == Withdraw && m.AgainstAI() && m.UndoLength(side) == 0: // nothing is at stake yet
		return nil
	case answersChallenge && m.Phase != Challenged:
		return Stale
	case !answersChallenge && m.Phase == Challenged:
		return NotStarted
	case a.Verb == Withdraw && side != m.Host:
		return NotYourOffer
	case (a.Verb == Accept || a.Verb == Decline) && side == m.Host:
		return NotYourAnswer
	case a.Verb == Move && side != m.Game.Turn():
		return NotYourTurn
	}
	return nil
}

func (m *Match) carryOut(d Deed, p game.Point) error {
	switch d.Verb {
	case Accept:
		m.Phase = Playing
		m.setGame(m.Game)
	case Decline:
		m.end(game.None, Declined)
	case Withdraw:
		m.end(game.None, Withdrawn)
	case Resign:
		m.end(d.By.Opponent(), Resigned)
	case Move:
		return m.move(d.By, p)
	case Undo:
		return m.askUndo(d)
	case Draw:
		return m.askDraw(d)
	case AcceptUndo, DeclineUndo:
		return m.answer(Undo, d.By, d.Verb == AcceptUndo)
	case AcceptDraw, DeclineDraw:
		return m.answer(Draw, d.By, d.Verb == AcceptDraw)
	default:
		return Stale
	}
	return nil
}

func (m *Match) move(side game.Color, p game.Point) error {
	next, err := m.Game.Play(p)
	if err != nil {
		return err
	}
	offer := m.Offer
	m.setGame(next)
	if offer == (Deed{Draw, side}) {
		m.Offer = offer // as in chess: offer, move, and the opponent decides in their own time
	}
	switch {
	case next.Winner() != game.None:
		m.end(next.Winner(), Five)
	case next.Over():
		m.end(game.None, NoMoves)
	}
	return nil
}

// UndoLength returns how many moves go back to give a side its previous turn
// again: 1 or 2, or 0 if it has not moved.
func (m Match) UndoLength(side game.Color) int {
	n := 1
	if m.Game.Turn() == side {
		n = 2
	}
	if n > m.Game.Len() {
		return 0
	}
	return n
}

func (m *Match) askUndo(d Deed) error {
	n := m.UndoLength(d.By)
	switch {
	case n == 0:
		return NothingToUndo
	case m.AgainstAI():
		m.setGame(m.Game.Undo(n))
		return nil
	default:
		return m.offer(d)
	}
}

func (m *Match) askDraw(d Deed) error {
	switch {
	case m.AgainstAI():
		return NoDrawWithAI
	case m.Offer == Deed{Draw, d.By.Opponent()}: // both want it
		return m.answer(Draw, d.By, true)
	default:
		return m.offer(d)
	}
}

func (m *Match) offer(d Deed) error {
	switch {
	case m.Offer.By == d.By.Opponent():
		return AnswerFirst
	case m.Offer.By == d.By:
		return OfferOpen
	case slices.Contains(m.Offered, d):
		return AlreadyOffered
	}
	m.Offer = d
	m.Offered = append(slices.Clip(m.Offered), d)
	return nil
}

func (m *Match) answer(offered Verb, side game.Color, accept bool) error {
	switch {
	case m.Offer.Verb != offered:
		return Stale
	case m.Offer.By == side:
		return NotYourAnswer
	case !accept:
		m.Offer = Deed{}
	case offered == Draw:
		m.end(game.None, Agreed)
	default:
		m.setGame(m.Game.Undo(m.UndoLength(m.Offer.By)))
	}
	return nil
}

// setGame shows a new position, in which earlier offers lapse.
func (m *Match) setGame(g game.Game) {
	m.Game = g
	m.Position++
	m.Offer, m.Offered = Deed{}, nil
}

func (m *Match) end(winner game.Color, reason Reason) {
	m.Phase = Over
	m.Outcome = Outcome{winner, reason}
	m.Offer, m.Offered = Deed{}, nil
}
