package ai

import (
	"cmp"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

// nearLines is how many lines from the last move a point still counts as near it.
const nearLines = 2

// overlook draws the level's oversights for one move. If they make another move look better than
// the first of the ranked ones, it returns that: still the best by all that the engine did see.
func (e *Engine) overlook(b *board.Board, ranked []board.Pos, level Level) (move board.Pos, misled bool) {
	diagonals, far := e.happens(level.MissDiagonal), e.happens(level.MissFar)
	if !diagonals && !far {
		return 0, false
	}
	opponent := b.Turn().Other()
	last := b.Last(opponent).Point()
	looks := func(p board.Pos) int {
		at, seen := p.Point(), b.Code(opponent, p)
		isFar := max(at.Col-last.Col, last.Col-at.Col, at.Row-last.Row, last.Row-at.Row) > nearLines
		for direction := range 4 {
			if far && isFar || diagonals && board.IsDiagonal(direction) {
				seen = seen.With(direction, min(seen.Shape(direction), pattern.OpenOne))
			}
		}
		return b.OrderSeeing(p, seen)
	}
	move = slices.MaxFunc(ranked, func(p, q board.Pos) int { return cmp.Compare(looks(p), looks(q)) })
	return move, move != ranked[0]
}

// happens draws no number for a chance of 0, so that a seed's games depend only on the errors that a level has.
func (e *Engine) happens(chance float64) bool { return chance > 0 && e.random.Float64() < chance }
