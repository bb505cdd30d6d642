package ai

import (
	"math"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

// nearLines is how many lines from the last move a point still counts as near it.
const nearLines = 2

// oversight is what the engine fails to see for one move, of both sides' shapes.
type oversight struct{ diagonals, far bool }

func (e *Engine) drawOversight(level Level) oversight {
	return oversight{e.happens(level.MissDiagonal), e.happens(level.MissFar)}
}

// happens draws no number for a chance of 0, so that a seed's games depend only on the errors that a level has.
func (e *Engine) happens(chance float64) bool { return chance > 0 && e.random.Float64() < chance }

// mislead returns the move that looks best by the shapes still in sight. It reports false, and the
// engine then sees the whole board, if each side's strongest threat is in sight, or a win in two is,
// or there is not even a three to make or prevent, so that a lone stone in a corner is no distraction.
func (o oversight) mislead(b *board.Board, moves []board.Pos) (move board.Pos, misled bool) {
	if o == (oversight{}) {
		return 0, false
	}
	var strongest, strongestSeen [2]pattern.Threat
	best := math.MinInt
	for _, p := range moves {
		looks := b.Order(p)
		for side := pattern.Black; side <= pattern.White; side++ {
			threat, order := b.Rate(side, b.Code(side, p))
			threatSeen, orderSeen := b.Rate(side, o.seen(b, side, p))
			strongest[side], strongestSeen[side] = max(strongest[side], threat), max(strongestSeen[side], threatSeen)
			looks += orderSeen - order
		}
		if looks > best {
			move, best = p, looks
		}
	}
	inSight := max(strongestSeen[pattern.Black], strongestSeen[pattern.White])
	return move, strongestSeen != strongest && pattern.MakesThree <= inSight && inSight < pattern.MakesOpenFour
}

// seen returns a side's code on p, with a lone stone's shape on each line that is out of sight.
func (o oversight) seen(b *board.Board, side pattern.Side, p board.Pos) pattern.Code {
	lastStone := b.Last(b.Turn().Other()) // 0 after a pass, and then no point is far
	at, last := p.Point(), lastStone.Point()
	isFar := lastStone != 0 && max(at.Col-last.Col, last.Col-at.Col, at.Row-last.Row, last.Row-at.Row) > nearLines
	code := b.Code(side, p)
	for direction := range 4 {
		if o.far && isFar || o.diagonals && board.IsDiagonal(direction) {
			code = code.With(direction, min(code.Shape(direction), pattern.OpenOne))
		}
	}
	return code
}
