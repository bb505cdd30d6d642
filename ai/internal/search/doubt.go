package search

import (
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
)

// doubt is how much the best move and its score have changed over the last few depths.
type doubt struct {
	move   board.Pos
	score  int
	depths int
	amount float64
}

const (
	// doubtKept is the part of the doubt that outlasts a depth.
	doubtKept = 0.65
	// A search with no doubt starts no new depth after leastShare of its limit, and none does after mostShare.
	leastShare, mostShare = 0.08, 0.45
	sharePerDoubt         = 0.18
)

// share notes the result of a depth, and returns how much of the limit is worth using.
func (d *doubt) share(best *rootMove) float64 {
	d.amount *= doubtKept
	if best.moves[0] != d.move {
		d.amount++
	}
	if d.depths > 0 {
		d.amount += min(float64(max(best.score-d.score, d.score-best.score))/eval.Scale, 1)
	}
	d.move, d.score = best.moves[0], best.score
	d.depths++
	return min(leastShare+sharePerDoubt*d.amount, mostShare)
}
