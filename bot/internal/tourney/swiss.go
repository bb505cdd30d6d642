package tourney

import (
	"cmp"
	"slices"

	"gomokubot/bot/internal/tourney/internal/matching"
)

// What a Swiss round avoids, worst first. One unit of each outweighs all that the later ones can add up to
// in a round of MaxPlayers, after MaxRounds.
const (
	costStrain = 1 << 48 // a third game running on one side, or three more on one side than on the other
	costBye    = 1 << 41 // for each half point that the player with the bye has, and see byeCost
	costGap    = 1 << 23 // times the square of the difference in half points
	costClash  = 1 << 15 // both players are due the same side
	costOrder  = 1       // for each place away from the opponent that the seeding suggests

	maxStrain = 4 // keeps a pair's cost within what the matching takes
)

// entrant is a player as a Swiss round sees them.
type entrant struct {
	seat   Seat
	line   line
	halves int // points, doubled
	sides  sides
	level  int // how many have the same points, this one included
}

// pairSwiss returns the legal round that costs least, or nil if there is none. A round is legal if it repeats no
// pair, even one that a forfeit kept from playing, and gives nobody a second bye.
func (e *Event) pairSwiss() []Pairing {
	lines := e.lines()
	field := rankField(e.Active(), lines)
	if len(field) < MinPlayers {
		return nil
	}
	// In an odd field one more vertex stands for the bye.
	mate, ok := matching.Cheapest(len(field)+len(field)%2, func(high, low int) int64 {
		if low == len(field) {
			return byeCost(field[high], low-high)
		}
		return pairCost(field[high], field[low], low-high)
	})
	if !ok {
		return nil
	}
	var pairings []Pairing
	for high, low := range mate {
		if high < low && low < len(field) {
			pairings = append(pairings, seatPair(field[high].seat, field[low].seat, lines, len(pairings)))
		}
	}
	if len(field)%2 == 1 {
		pairings = append(pairings, Pairing{Opener: field[mate[len(field)]].seat})
	}
	return pairings
}

// rankField orders players by points, and otherwise as they are given.
func rankField(seats []Seat, lines []line) []entrant {
	field, level := make([]entrant, len(seats)), map[int]int{}
	for i, s := range seats {
		field[i] = entrant{seat: s, line: lines[s], halves: int(2 * lines[s].points()), sides: lines[s].sides()}
		level[field[i].halves]++
	}
	for i := range field {
		field[i].level = level[field[i].halves]
	}
	slices.SortStableFunc(field, func(a, b entrant) int { return cmp.Compare(b.halves, a.halves) })
	return field
}

// pairCost is the cost of a game between two players who stand so many places apart.
func pairCost(high, low entrant, apart int) int64 {
	if slices.ContainsFunc(high.line, func(c Cell) bool { return c.Opponent == low.seat }) {
		return matching.Barred
	}
	gap := high.halves - low.halves
	if gap == 0 {
		// Among equals the upper half meets the lower half, in order. Otherwise neighbours meet.
		apart = max(apart-high.level/2, high.level/2-apart)
	}
	strain := min(high.sides.strainOpening(low.sides), low.sides.strainOpening(high.sides), maxStrain)
	cost := costStrain*int64(strain) + costGap*int64(gap*gap) + costOrder*int64(apart)
	if high.sides.due()*low.sides.due() > 0 {
		cost += costClash
	}
	return cost
}

// byeCost is the cost of a bye for a player who stands so many places from the bottom. Of players with the same
// points, it passes over those who have already scored without playing.
func byeCost(p entrant, fromBottom int) int64 {
	if p.line.count(Bye) > 0 {
		return matching.Barred
	}
	unplayed := min(p.line.count(WonByForfeit)+p.line.count(LateEntry), 1)
	return costBye*int64(2*p.halves+unplayed) + costOrder*int64(fromBottom)
}
