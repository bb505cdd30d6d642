package tourney

import "cmp"

// sides is a player's history of opening. Only games that were played count.
type sides struct {
	surplus int // games opened, less games not opened
	run     int // the latest games in a row on one side: positive if opened, negative if not
}

func (l line) sides() (s sides) {
	for _, c := range l {
		switch {
		case !c.Outcome.played():
		case c.Opened:
			s = sides{s.surplus + 1, max(s.run, 0) + 1}
		default:
			s = sides{s.surplus - 1, min(s.run, 0) - 1}
		}
	}
	return s
}

// strain is how far a game on one side (1 to open, -1 not to) would take the player beyond two more games on a side
// than on the other, and beyond two in a row.
func (s sides) strain(side int) int { return max(s.surplus*side-1, 0) + max(s.run*side-1, 0) }

// strainOpening is the strain on both players if this one opens against the other.
func (s sides) strainOpening(other sides) int { return s.strain(1) + other.strain(-1) }

// due is positive if it is the player's turn to open, negative if it is not, and 0 before their first game.
func (s sides) due() int { return -cmp.Or(s.surplus, s.run) }

// dueBefore is negative if the player has the better claim to open against the other, and 0 if the claims are equal.
func (s sides) dueBefore(other sides) int {
	return cmp.Or(
		cmp.Compare(s.strainOpening(other), other.strainOpening(s)),
		cmp.Compare(s.surplus, other.surplus),
		cmp.Compare(s.run, other.run),
	)
}

// seatPair decides who opens. Between equal claims the higher-placed player changes sides, and where neither has
// played, opens on every other board.
func seatPair(high, low Seat, lines []line, board int) Pairing {
	h := lines[high].sides()
	if cmp.Or(h.dueBefore(lines[low].sides()), h.run, board%2) > 0 {
		return Pairing{Opener: low, Other: high}
	}
	return Pairing{Opener: high, Other: low}
}
