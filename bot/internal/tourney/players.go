package tourney

import (
	"cmp"
	"slices"
)

// Seat names a player within an event, from 1. The caller keeps who sits there.
type Seat int

// Nobody is the other side of a bye, and an empty line of a bracket.
const Nobody Seat = 0

// Status says whether a player is still to be paired.
type Status string

// The statuses.
const (
	Playing Status = ""
	Vacant  Status = "vacant"  // left before the start; the next to join gets the seat
	Left    Status = "left"    // withdrew after the start
	NoShow  Status = "no-show" // was withdrawn by a forfeit
)

// Player is what an event knows of a seat.
type Player struct {
	Seed   int    `json:"seed,omitempty"` // from 1, given at the start; a late entry is seeded last
	Status Status `json:"status,omitempty"`
	// Missed is the number of rounds that had been paired when a late entry joined.
	Missed int `json:"missed,omitempty"`
	// Absent is the round whose forfeit made the player a NoShow.
	Absent int `json:"absent,omitempty"`
}

// Player returns the player in a seat, if there is one.
func (e *Event) Player(s Seat) (Player, bool) {
	if s < 1 || int(s) > len(e.Players) || e.player(s).Status == Vacant {
		return Player{}, false
	}
	return *e.player(s), true
}

func (e *Event) player(s Seat) *Player { return &e.Players[s-1] }

// Seats lists everybody who has entered, withdrawn or not: by seed, or before the start by seat.
func (e *Event) Seats() []Seat {
	seats := make([]Seat, 0, len(e.Players))
	for i, p := range e.Players {
		if p.Status != Vacant {
			seats = append(seats, Seat(i+1))
		}
	}
	slices.SortStableFunc(seats, e.bySeed)
	return seats
}

// Active is [Event.Seats] without those who have withdrawn.
func (e *Event) Active() []Seat { return slices.DeleteFunc(e.Seats(), e.withdrawn) }

func (e *Event) bySeed(a, b Seat) int { return cmp.Compare(e.player(a).Seed, e.player(b).Seed) }

func (e *Event) withdrawn(s Seat) bool { return e.player(s).Status != Playing }

// canJoin returns what [Event.Join] would refuse with, or nil.
func (e *Event) canJoin() error {
	switch {
	case e.Stage == Over:
		return ErrOver
	case e.Stage == Running && (e.Format != Swiss || 2*len(e.Rounds) > e.Planned):
		return ErrEntryClosed
	case len(e.Seats()) >= e.Format.Capacity():
		return ErrFull
	}
	return nil
}

// Join seats a new player. Only a Swiss takes one after the start, until more than half its rounds are paired.
// That player is paired from the next round, and gets half a point for the rounds missed, however many.
func (e *Event) Join() (Seat, error) {
	if err := e.canJoin(); err != nil {
		return Nobody, err
	}
	var p Player
	if e.Stage == Running {
		p = Player{Seed: len(e.Seats()) + 1, Missed: len(e.Rounds)}
	}
	if i := slices.IndexFunc(e.Players, func(p Player) bool { return p.Status == Vacant }); i >= 0 {
		e.Players[i] = p
		return Seat(i + 1), nil
	}
	e.Players = append(e.Players, p)
	return Seat(len(e.Players)), nil
}

// Withdraw takes a player out. Before the start it frees the seat, which the caller must then forget.
// After it the player's results stand, and an open game stays open until its result is recorded. A Swiss pairs
// the player no more; in the other formats the player forfeits each game that comes due.
func (e *Event) Withdraw(s Seat) error {
	p, ok := e.Player(s)
	switch {
	case !ok:
		return ErrNoSeat
	case e.Stage == Over:
		return ErrOver
	case e.Stage == Entering:
		e.player(s).Status = Vacant
	case p.Status == Left:
		return ErrWithdrawn
	default:
		// A no-show may leave too, and is then not brought back by a correction.
		e.player(s).Status, e.player(s).Absent = Left, 0
	}
	return nil
}

// Rejoin brings back a player who left or did not show, from the next round. Rounds missed score nothing.
func (e *Event) Rejoin(s Seat) error {
	p, ok := e.Player(s)
	switch {
	case !ok:
		return ErrNoSeat
	case e.Stage == Over:
		return ErrOver
	case e.Eliminated(s):
		return ErrEliminated
	case p.Status == Playing:
		return ErrPlaying
	}
	e.player(s).Status, e.player(s).Absent = Playing, 0
	return nil
}
