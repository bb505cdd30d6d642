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

// The choices that an opening can offer.
const (
	TakeBlack Verb = "take-black"
	TakeWhite Verb = "take-white"
	AddTwo    Verb = "add-two"
	// SwapColors exchanges the players' colors. The stones stay.
	SwapColors Verb = "swap"
	// OfferTen has black offer ten fifths in place of one stone.
	OfferTen Verb = "offer-ten"
	Declare  Verb = "declare"
)

// The actions of those who do not play: an exhibition's owner may Stop it, and an
// admin may do either.
const (
	Stop  Verb = "stop"
	Abort Verb = "abort"
)

func (v Verb) answersChallenge() bool { return v == Accept || v == Decline || v == Withdraw }

// Takes returns the color that a choice takes, or game.None.
func (v Verb) Takes() game.Color {
	return map[Verb]game.Color{TakeBlack: game.Black, TakeWhite: game.White}[v]
}

// Action is what someone wants to do.
type Action struct {
	Verb Verb
	By   Player
	// Admin is set if By may manage the match's server.
	Admin bool
	// Point is where a Move goes, or game.Pass.
	Point game.Point
	// Count is the number of fifths that Declare asks for.
	Count int
	// Position, unless zero, is the Match.Position that the player was looking at.
	Position uint32
	// Took is what the AI, in a timed match, has spent on the action.
	Took time.Duration
}

// Apply returns the match after an action. The error is a Refusal, or the game
// package's for an illegal move, and comes with the match unchanged.
func (m Match) Apply(a Action, now time.Time) (Match, error) {
	if err := m.Allows(a); err != nil {
		return m, err
	}
	if passed(m.Deadline, now) && a.Verb != Abort {
		return m, TimeUp
	}
	next := m
	if m.IsOpen() && a.Verb == Accept {
		*next.seat(m.Host.Opponent()) = a.By
	}
	if passed(m.OfferDeadline, now) {
		next.dropOffer()
	}
	next.Latest = Deed{a.Verb, next.Side(a.By)}
	if err := next.carryOut(next.Latest, a, now); err != nil {
		return m, err
	}
	if m.IsTimed() && m.Phase == Playing {
		next.keepTime(m, a, now)
		return next.revised(now), nil
	}
	if next.Position != m.Position && (m.HasAI() || !m.sharesClock(next, a.Verb)) {
		next.restartClock(now)
	}
	return next.revised(now), nil
}

func (m Match) revised(now time.Time) Match {
	m.Revision++
	m.Updated = now
	return m
}

// Allows checks who acts and when, but not yet what the action asks for.
func (m Match) Allows(a Action) error {
	side := m.Side(a.By)
	switch {
	case a.Verb == Stop || a.Verb == Abort:
		return m.allowsEnding(a)
	case m.IsOpen() && a.Verb == Accept && side == game.None && a.By.User != "":
		return nil
	case side == game.None && a.Verb == Accept && m.Started():
		return Taken
	case side == game.None && m.IsOpen():
		return NotYourOffer
	case m.Phase == Over && (side != game.None || !m.Started()):
		return Finished
	case side == game.None:
		return Onlooker
	case a.Position != 0 && a.Position != m.Position:
		return Stale
	case a.Verb.answersChallenge():
		return m.allowsAnswer(a.Verb, side)
	case m.Phase == Challenged:
		return NotStarted
	case (a.Verb == Move || slices.Contains(choices, a.Verb)) && side != m.Actor():
		return NotYourTurn
	case a.Verb == Move && m.Turn().Choices != nil:
		return ChooseFirst
	case a.Verb == Move && m.Turn().Task == Declaring:
		return DeclareFirst
	}
	return nil
}

func (m Match) allowsEnding(a Action) error {
	switch {
	case m.Phase == Over:
		return Finished
	case a.Verb == Stop && m.Kind() != Exhibition:
		return Stale
	case a.Admin || a.Verb == Stop && a.By.User == m.Owner:
		return nil
	case a.Verb == Stop:
		return NotYourExhibition
	default:
		return NotAdmin
	}
}

func (m Match) allowsAnswer(verb Verb, side game.Color) error {
	switch {
	case m.Phase != Challenged:
		return Stale
	case verb == Withdraw && side != m.Host:
		return NotYourOffer
	case verb != Withdraw && side == m.Host:
		return NotYourAnswer
	}
	return nil
}

func (m *Match) carryOut(d Deed, a Action, now time.Time) error {
	switch d.Verb {
	case Accept:
		m.begin()
		m.setGame(m.Game)
	case Decline:
		m.end(game.None, Declined)
	case Withdraw:
		m.end(game.None, Withdrawn)
	case Resign:
		m.concede(d.By.Opponent(), Resigned)
	case Stop:
		m.end(game.None, Stopped)
	case Abort:
		m.end(game.None, map[Phase]Reason{Challenged: CalledOff, Playing: Aborted}[m.Phase])
	case Move:
		return m.move(d.By, a.Point)
	case Undo:
		return m.askUndo(d, now)
	case Draw:
		return m.askDraw(d, now)
	case AcceptUndo, DeclineUndo:
		return m.answer(Undo, d.By, d.Verb == AcceptUndo)
	case AcceptDraw, DeclineDraw:
		return m.answer(Draw, d.By, d.Verb == AcceptDraw)
	default:
		return m.choose(d, a.Count)
	}
	return nil
}

func (m *Match) move(side game.Color, p game.Point) error {
	if p == game.Pass {
		if err := m.allowsPass(); err != nil {
			return err
		}
	}
	offer, deadline, drawn := m.Offer, m.OfferDeadline, p == game.Pass && m.PassDraws()
	if err := m.play(p); err != nil {
		return err
	}
	if offer == (Deed{Draw, side}) { // as in chess: offer, move, and the opponent decides in their own time
		m.Offer, m.OfferDeadline = offer, deadline
	}
	switch next := m.Game; {
	case next.Winner() != game.None:
		m.end(next.Winner(), Five)
	case drawn:
		m.end(game.None, BothPassed)
	case next.Over():
		m.end(game.None, NoMoves)
	}
	return nil
}

// setGame shows a new position, in which earlier offers lapse.
func (m *Match) setGame(g game.Game) {
	m.Game, m.Offered, m.Replies = g, nil, 0
	m.Position++
	m.dropOffer()
}

func (m *Match) end(winner game.Color, reason Reason) {
	m.Phase, m.Outcome = Over, Outcome{winner, reason}
	m.Owner, m.Offered, m.Deadline, m.Held = "", nil, time.Time{}, false
	m.dropOffer()
}

// Hinted returns the match once the player to move has been given a hint. Its Revision stays, since no board changes.
func (m Match) Hinted(a Action) (Match, error) {
	a.Verb = Move
	if m.Side(a.By) != game.None && !m.HasAI() {
		return m, NoHint
	}
	if err := m.Allows(a); err != nil {
		return m, err
	}
	if m.Step != "" || m.Turn().Zone.Beyond { // the engine's move may be one that the opening rules out
		return m, NoHintYet
	}
	m.Assisted = true
	return m, nil
}
