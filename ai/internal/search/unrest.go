package search

import (
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
)

// unrest is how much the best move and its score have changed over the last few depths.
type unrest struct {
	move   board.Pos
	score  int
	depths int
	amount float64
}

const (
	// unrestKept is the part of the unrest that outlasts a depth.
	unrestKept = 0.65
	// A search with no unrest starts no new depth after leastShare of its limit, and none does after mostShare.
	leastShare, mostShare = 0.08, 0.45
	sharePerUnrest        = 0.18
)

// share notes the result of a depth, and returns how much of the limit is worth using.
func (u *unrest) share(best *rootMove) float64 {
	u.amount *= unrestKept
	if best.moves[0] != u.move {
		u.amount++
	}
	if u.depths > 0 {
		u.amount += min(float64(max(best.score-u.score, u.score-best.score))/eval.Scale, 1)
	}
	u.move, u.score = best.moves[0], best.score
	u.depths++
	return min(leastShare+sharePerUnrest*u.amount, mostShare)
}
