// Package tourney holds the rules of a tournament: who meets whom, what a result is worth, and who is ahead.
// It has no storage, chat or clock, and no randomness: the same calls give the same event.
//
// An [Event] is made by [New], filled by [Event.Join] and begun by [Event.Start]. From then on the caller plays the
// games that [Event.Open] lists, gives each result to [Event.Record], and calls [Event.Advance] when none is open,
// until the event is [Over]. A method that returns an error has changed nothing.
package tourney

import (
	"cmp"
	"math/bits"
	"slices"
)

// The limits of an event.
const (
	MinPlayers    = 2
	MaxPlayers    = 256
	MaxRoundRobin = 20 // players
	MaxRounds     = 20 // of a Swiss
	MaxReplays    = 2  // of a drawn knockout game; after that the better seed goes through
)

// Format decides who meets whom.
type Format string

// The formats.
const (
	Swiss      Format = "swiss"
	RoundRobin Format = "round-robin"
	Knockout   Format = "knockout"
)

// Capacity is the most players that the format takes.
func (f Format) Capacity() int {
	if f == RoundRobin {
		return MaxRoundRobin
	}
	return MaxPlayers
}

// DefaultRounds is how many rounds the format plays with so many players. Only a Swiss can be given another number.
func (f Format) DefaultRounds(players int) int {
	if players < MinPlayers {
		return 0
	}
	halvings := bits.Len(uint(players - 1))
	switch f {
	case RoundRobin:
		return allPlayAll(players)
	case Knockout:
		return halvings
	}
	if players <= 4 {
		return allPlayAll(players)
	}
	// One round more than finds a winner also sorts the places behind. A legal round is sure to exist only while
	// everybody has yet to meet half the field.
	return min(halvings+1, (players+1)/2)
}

// allPlayAll is the number of rounds in which everybody meets everybody.
func allPlayAll(players int) int { return players - 1 + players%2 }

// Stage is how far an event has come.
type Stage string

// The stages, in order.
const (
	Entering Stage = "entering"
	Running  Stage = "running"
	Over     Stage = "over"
)

// Event is one tournament. Its JSON is a stored format. Callers read its fields, and change them only by its methods.
type Event struct {
	Format Format `json:"format"`
	Stage  Stage  `json:"stage"`
	// Planned is the number of rounds. Before the start it is what the organiser asked for, or 0.
	// A Swiss that ran out of legal rounds is Over with fewer Rounds than this.
	Planned int      `json:"planned,omitempty"`
	Players []Player `json:"players,omitempty"` // seat 1 first
	Rounds  []Round  `json:"rounds,omitempty"`  // those paired so far
}

// New returns an event that is open for entries. Rounds is 0 for the default, and only a Swiss takes another number.
func New(format Format, rounds int) (Event, error) {
	switch {
	case format != Swiss && format != RoundRobin && format != Knockout:
		return Event{}, ErrFormat
	case rounds != 0 && format != Swiss:
		return Event{}, ErrFixedRounds
	case rounds < 0 || rounds > MaxRounds:
		return Event{}, ErrRounds
	}
	return Event{Format: format, Stage: Entering, Planned: rounds}, nil
}

// Start closes the entries, seeds the players by rating, highest first and then by seat, and fixes the number of
// rounds. It pairs nothing: [Event.Advance] does.
func (e *Event) Start(rating func(Seat) float64) error {
	if e.Stage != Entering {
		return e.wrongStage()
	}
	seats := e.Active()
	if len(seats) < MinPlayers {
		return ErrTooFew
	}
	ratings := make(map[Seat]float64, len(seats))
	for _, s := range seats {
		ratings[s] = rating(s)
	}
	slices.SortStableFunc(seats, func(a, b Seat) int { return cmp.Compare(ratings[b], ratings[a]) })
	for i, s := range seats {
		e.player(s).Seed = i + 1
	}
	if e.Planned == 0 {
		e.Planned = e.Format.DefaultRounds(len(seats))
	}
	e.Planned = min(e.Planned, allPlayAll(len(seats)))
	e.Stage = Running
	return nil
}

// Advance pairs the next round, or ends the event. Afterwards either a game is open or the event is Over, so it
// passes through any round that forfeits and byes decide. While a game is open it refuses with [ErrRoundOpen],
// which makes it safe to repeat.
func (e *Event) Advance() error {
	if e.Stage != Running {
		return e.wrongStage()
	}
	if len(e.Open()) > 0 {
		return ErrRoundOpen
	}
	for len(e.Rounds) < e.Planned {
		pairings := e.nextPairings()
		if len(pairings) == 0 {
			break
		}
		for i := range pairings {
			e.forfeitWithdrawn(&pairings[i])
		}
		e.Rounds = append(e.Rounds, Round{Pairings: pairings})
		if len(e.Open()) > 0 {
			return nil
		}
	}
	e.Stage = Over
	return nil
}

func (e *Event) nextPairings() []Pairing {
	switch e.Format {
	case RoundRobin:
		return e.pairRoundRobin()
	case Knockout:
		return e.pairKnockout()
	default:
		return e.pairSwiss()
	}
}

// wrongStage is the refusal of something that cannot be done at the event's stage.
func (e *Event) wrongStage() error {
	switch e.Stage {
	case Entering:
		return ErrNotStarted
	case Running:
		return ErrStarted
	default:
		return ErrOver
	}
}
