package match

import (
	"time"

	"gomokubot/game"
)

// Proposal is what a person asks for when they start a match.
type Proposal struct {
	ID    ID
	Place Place
	// Guest is the zero Player for an open challenge. For an exhibition both are
	// the AI, and Owner is who asks.
	Host, Guest Player
	Owner       string
	// Color is the host's. Where an opening decides the colors, black places the first stones.
	Color game.Color
	// Game is the position to start from. One with stones counts for no record.
	Game    game.Game
	Opening Opening
	// Clock is the time for each move; a match with the AI has none.
	Clock     time.Duration
	RematchOf ID
	Seed      uint64
	// Private asks for a game that only the host is shown. It needs the AI as the guest.
	Private bool
	// Link asks for a match by link. It needs a person, or nobody yet, as the guest.
	Link *Link
	// Time, if set, takes the place of Clock. It holds against the AI only with TimesAI, and never in an exhibition.
	Time    TimeControl
	TimesAI bool
	// Casual asks for a game between people that is not rated.
	Casual bool
	// Event makes it a tournament's game, which begins at once.
	Event Event
}

// New returns a game with the AI, or a challenge to a person. The error, if any, is a Refusal.
func New(p Proposal, now time.Time) (Match, error) {
	switch {
	case p.Host == p.Guest && !p.Host.IsAI():
		return Match{}, OwnOpponent
	case !p.Guest.IsAI() && p.Place.IsPrivate() && p.Link == nil:
		return Match{}, NeedsServer
	}
	if err := p.Opening.Check(p.Game); err != nil {
		return Match{}, err
	}
	m := Match{
		ID: p.ID, Place: p.Place, Black: p.Host, White: p.Guest, Host: game.Black, Owner: p.Owner,
		RematchOf: p.RematchOf, Seed: p.Seed, Opening: p.Opening, Clock: p.Clock,
		Phase: Challenged, Game: p.Game, Floor: p.Game.Len(), Assisted: p.Game.Len() > 0,
		Position: 1, Revision: 1, Created: now, Updated: now,
	}
	if p.Color == game.White {
		m.swapSeats()
	}
	if p.Time.Base > 0 && (m.Kind() == BetweenPeople || m.Kind() == AgainstAI && p.TimesAI) {
		m.Clock, m.Timer = 0, Timer{Control: p.Time, Host: p.Time.Base, Guest: p.Time.Base, Furthest: p.Game.Len()}
	}
	m.Casual = p.Casual && !m.HasAI()
	if m.HasAI() {
		m.Clock, m.Private = 0, p.Private
		m.begin()
	} else if m.Event = p.Event; m.InEvent() {
		m.begin()
		m.setGame(m.Game) // as if the guest had accepted
	} else if p.Link != nil {
		m.Link, m.Place = p.Link, Place{Platform: p.Place.Platform}
	}
	m.restartClock(now)
	return m, nil
}

// Rematch proposes the finished match again, with the other player to place the first stone.
func (m Match) Rematch(host Player) (Proposal, error) {
	side := m.Side(host)
	switch {
	case side == game.None:
		return Proposal{}, Onlooker
	case m.Phase != Over || !m.Started():
		return Proposal{}, Stale
	case m.Player(side.Opponent()) == Player{}:
		return Proposal{}, OpponentGone
	case m.InEvent():
		return Proposal{}, NoRematch
	}
	color := side.Opponent()
	if m.Swapped {
		color = side
	}
	return Proposal{
		Place: m.Place, Host: host, Guest: m.Player(side.Opponent()), Color: color,
		Game: m.Game.Undo(m.Game.Len()), Opening: m.Opening, Clock: m.Clock, RematchOf: m.ID, Private: m.Private,
		Link: m.rematchLink(host, m.Player(side.Opponent())),
		Time: m.Timer.Control, TimesAI: true, Casual: m.Casual,
	}, nil
}

func (m *Match) swapSeats() {
	m.Black, m.White, m.Host = m.White, m.Black, m.Host.Opponent()
}

// MovedTo returns the match in another channel of its server.
func (m Match) MovedTo(channel string, now time.Time) Match {
	m.Place.Channel = channel
	return m.revised(now)
}
