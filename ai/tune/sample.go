package tune

import (
	"math"
	"slices"
	"sync"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/ai/internal/train"
)

// sample is a position as the weights see it, and what they should say of it.
type sample struct {
	set int
	// points counts each feature over the empty points; the rest mirror eval.Set too.
	points [2][eval.PointFeatures]uint8
	counts [2][pattern.Threats]uint8
	best   [2]pattern.Threat
	moves  []moveSample

	value             float32
	chosen            int
	hasValue, hasMove bool
}

type moveSample struct {
	// codes index featureLists.
	codes [2]uint32
	near  [2]uint8
}

// featureLists holds the features of every code, for each kind of pattern.Fouls in turn.
var featureLists = sync.OnceValue(func() *[3 << 16][]int {
	var lists [3 << 16][]int
	for i := range lists {
		if code := pattern.Code(i); code.IsValid() {
			threat, _ := code.Threat(pattern.Fouls(i >> 16))
			lists[i] = eval.AppendFeatures(nil, code, threat)
		}
	}
	return &lists
})

func observe(b *board.Board, l train.Lesson) *sample {
	s := &sample{set: eval.SetIndex(b.Rule(), b.Turn()), value: l.Value, hasValue: l.HasValue}
	sides := [2]pattern.Side{eval.Own: b.Turn(), eval.Opponent: b.Turn().Other()}
	code := func(side pattern.Side, p board.Pos) uint32 {
		return uint32(pattern.FoulsOf(b.Rule(), side))<<16 | uint32(b.Code(side, p))
	}
	for whose, side := range sides {
		for _, p := range b.AppendOthers(b.AppendCandidates(nil)) {
			for _, feature := range featureLists()[code(side, p)] {
				s.points[whose][feature] = uint8(min(int(s.points[whose][feature])+1, math.MaxUint8))
			}
		}
		for t := eval.LeastCounted; t < pattern.MakesFive; t++ {
			s.counts[whose][t] = uint8(min(b.Count(side, t), eval.MostCounted))
		}
	}
	_, s.best[eval.Own], s.best[eval.Opponent] = b.Survey()

	moves := l.Moves
	s.moves = make([]moveSample, len(moves))
	for i, p := range moves {
		for whose, side := range sides {
			s.moves[i].codes[whose], s.moves[i].near[whose] = code(side, p), uint8(board.Distance(p, b.Last(side)))
		}
	}
	s.chosen = slices.Index(moves, l.Best)
	s.hasMove = s.chosen >= 0 && len(moves) > 1
	return s
}

// eachValueTerm visits the weights that add up to the position's score, and how often each counts.
func (s *sample) eachValueTerm(set *eval.Set, visit func(weight *float32, times float32)) {
	for whose := range 2 {
		for feature, n := range s.points[whose] {
			if n > 0 {
				visit(&set.Point[whose][feature], float32(n))
			}
		}
		for threat, n := range s.counts[whose] {
			if n > 0 {
				visit(&set.Count[whose][threat][n], 1)
			}
		}
	}
	visit(&set.Best[s.best[eval.Own]][s.best[eval.Opponent]], 1)
}

// eachTerm visits the weights that add up to the move's order.
func (m *moveSample) eachTerm(set *eval.Set, visit func(weight *float32)) {
	lists := featureLists()
	for whose := range 2 {
		for _, feature := range lists[m.codes[whose]] {
			visit(&set.Move[whose][feature])
		}
		visit(&set.Near[whose][m.near[whose]])
	}
}

func (s *sample) score(set *eval.Set) (score float32) {
	s.eachValueTerm(set, func(weight *float32, times float32) { score += *weight * times })
	return score
}

// valueLoss returns the cross-entropy of the predicted result, and adds its slope to gradient.
func (s *sample) valueLoss(set, gradient *eval.Set) float64 {
	loss, surplus := train.ValueLoss(float64(s.score(set)), s.value)
	slope := surplus / eval.Scale
	s.eachValueTerm(gradient, func(weight *float32, times float32) { *weight += slope * times })
	return loss
}

// moveLoss does the same for the predicted move, a softmax over the moves' orders.
func (s *sample) moveLoss(set, gradient *eval.Set) float64 {
	var odds [board.MaxPoints]float64
	total := 0.0
	for i := range s.moves {
		var order float32
		s.moves[i].eachTerm(set, func(weight *float32) { order += *weight })
		odds[i] = math.Exp(float64(order) / eval.OrderScale)
		total += odds[i]
	}
	for i := range s.moves {
		surplus := odds[i] / total
		if i == s.chosen {
			surplus--
		}
		slope := float32(surplus) / eval.OrderScale
		s.moves[i].eachTerm(gradient, func(weight *float32) { *weight += slope })
	}
	return -math.Log(odds[s.chosen] / total)
}
