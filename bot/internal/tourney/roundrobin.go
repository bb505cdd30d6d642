package tourney

// pairRoundRobin pairs by Berger's tables: the last seed stays put, and the others stand in a circle that turns by
// about half each round, so that sides alternate. In an odd field the last seed is Nobody, and meeting it is the bye.
func (e *Event) pairRoundRobin() []Pairing {
	seats := e.Seats()
	if len(seats)%2 == 1 {
		seats = append(seats, Nobody)
	}
	round, boards := len(e.Rounds), len(seats)/2
	circle, fixed := seats[:len(seats)-1], seats[len(seats)-1]
	at := func(offset int) Seat { return circle[(round*boards+offset+len(circle))%len(circle)] }

	var pairings []Pairing
	for i := 1; i < boards; i++ {
		pairings = append(pairings, Pairing{Opener: at(i), Other: at(-i)})
	}
	if fixed != Nobody && round%2 == 1 {
		return append(pairings, Pairing{Opener: fixed, Other: at(0)})
	}
	return append(pairings, Pairing{Opener: at(0), Other: fixed})
}
