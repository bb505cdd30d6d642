package tourney

import "slices"

// Tie is one box of a knockout's bracket.
type Tie struct {
	// Top and Bottom come from the upper and the lower of the two ties before. Either is Nobody if that tie is not
	// decided or sent nobody through, and Bottom is Nobody for a bye in the first round.
	Top, Bottom Seat
	Games       []Game
	Through     Seat // Nobody until it is decided, and if both were absent
	BySeed      bool // every game was drawn, so the better seed went through
}

// Bracket returns every round of a knockout that has started, also those not yet paired; otherwise nil.
// Ties 2i and 2i+1 of a round lead to tie i of the next.
func (e *Event) Bracket() [][]Tie {
	if e.Format != Knockout || e.Stage == Entering {
		return nil
	}
	bracket := make([][]Tie, e.Planned)
	entrants := e.draw()
	for r := range bracket {
		ties := make([]Tie, len(entrants)/2)
		for _, g := range e.Games(r + 1) {
			ties[g.ID.Board-1].Games = append(ties[g.ID.Board-1].Games, g)
		}
		through := make([]Seat, len(ties))
		for i := range ties {
			t := &ties[i]
			t.Top, t.Bottom = entrants[2*i], entrants[2*i+1]
			if r < len(e.Rounds) {
				p := e.Rounds[r].Pairings[i]
				t.Through = e.through(p)
				t.BySeed = len(p.Results) > MaxReplays && p.Results[MaxReplays].drawn()
			}
			through[i] = t.Through
		}
		bracket[r], entrants = ties, through
	}
	return bracket
}

// Eliminated reports whether a player has been knocked out. It is false in the other formats.
func (e *Event) Eliminated(s Seat) bool {
	return e.Format == Knockout && slices.ContainsFunc(e.Rounds, func(r Round) bool {
		return slices.ContainsFunc(r.Pairings, func(p Pairing) bool {
			return p.has(s) && !e.owesGame(p) && e.through(p) != s
		})
	})
}

// draw lists the first round from top to bottom, so that the best seeds have the byes and meet as late as can be.
func (e *Event) draw() []Seat {
	order := []int{0}
	for range e.Planned {
		doubled := make([]int, 0, 2*len(order))
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	seats, entrants := e.Seats(), make([]Seat, len(order))
	for i, seed := range order {
		if seed < len(seats) {
			entrants[i] = seats[seed]
		}
	}
	return entrants
}

// through is who goes on from a knockout pairing, or Nobody.
func (e *Event) through(p Pairing) Seat {
	switch {
	case p.Other == Nobody:
		return p.Opener
	case e.owesGame(p):
		return Nobody
	}
	last := p.game(len(p.Results) - 1)
	if last.Result.drawn() {
		return slices.MinFunc([]Seat{p.Opener, p.Other}, e.bySeed)
	}
	return last.Winner()
}

func (e *Event) pairKnockout() []Pairing {
	ties, lines := e.Bracket()[len(e.Rounds)], e.lines()
	pairings := make([]Pairing, len(ties))
	for i, t := range ties {
		switch {
		case t.Top == Nobody || t.Bottom == Nobody:
			pairings[i].Opener = max(t.Top, t.Bottom)
		case e.bySeed(t.Top, t.Bottom) < 0:
			pairings[i] = seatPair(t.Top, t.Bottom, lines, i)
		default:
			pairings[i] = seatPair(t.Bottom, t.Top, lines, i)
		}
	}
	return pairings
}

// reached gives, by seat, the latest round that each player has gone through to. The winner's is one past the final.
func (e *Event) reached() []int {
	reached := make([]int, len(e.Players)+1)
	for s := range reached {
		reached[s] = 1
	}
	for r, round := range e.Rounds {
		for _, p := range round.Pairings {
			reached[e.through(p)] = r + 2
		}
	}
	return reached
}
