package tourney

import (
	"cmp"
	"slices"
)

// pairSwiss returns the next round, or nil if no legal one exists.
func (e *Event) pairSwiss() []Pairing {
	seats, lines := e.Active(), e.lines()
	if len(seats) < MinPlayers {
		return nil
	}
	slices.SortStableFunc(seats, func(a, b Seat) int { return cmp.Compare(lines[b].points(), lines[a].points()) })
	if len(seats)%2 == 1 {
		seats = append(seats, Nobody)
	}
	var pair func(rest []Seat, done []Pairing) []Pairing
	pair = func(rest []Seat, done []Pairing) []Pairing {
		if len(rest) == 0 {
			return done
		}
		a := rest[0]
		for i, b := range rest[1:] {
			p := Pairing{Opener: a}
			if b == Nobody {
				if lines[a].count(Bye) > 0 {
					continue
				}
			} else {
				if slices.ContainsFunc(lines[a], func(c Cell) bool { return c.Opponent == b }) {
					continue
				}
				p = seatPair(a, b, lines, len(done))
			}
			if all := pair(slices.Concat(rest[1:i+1], rest[i+2:]), append(done, p)); all != nil {
				return all
			}
		}
		return nil
	}
	return pair(seats, nil)
}
