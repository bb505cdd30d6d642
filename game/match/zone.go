package match

import "gomokubot/game"

// Zone is where an opening lets a stone go. The zero Zone is the whole board.
type Zone struct {
	// Side is that of a square around the center, in points.
	Side int
	// Beyond is set if the stone goes outside the square.
	Beyond bool
}

func within(side int) Zone { return Zone{Side: side} }
func beyond(side int) Zone { return Zone{Side: side, Beyond: true} }

// Corners returns the square's lowest and highest points.
func (z Zone) Corners(g game.Game) (from, to game.Point) {
	center, reach := g.Center(), z.Side/2
	return game.Point{Col: center.Col - reach, Row: center.Row - reach}, game.Point{Col: center.Col + reach, Row: center.Row + reach}
}

func (z Zone) holds(g game.Game, p game.Point) bool {
	from, to := z.Corners(g)
	inside := from.Col <= p.Col && p.Col <= to.Col && from.Row <= p.Row && p.Row <= to.Row
	return z.Side == 0 || inside != z.Beyond
}

// refusal is for a point that the zone does not hold.
func (z Zone) refusal() Refusal {
	switch {
	case z.Side == 0:
		return ""
	case z.Side == 1:
		return CenterFirst
	case z.Beyond:
		return TooNear
	default:
		return TooFar
	}
}
