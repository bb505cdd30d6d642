package train

import (
	"math"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
)

// Loss is the cross-entropy of predicted results, and of predicted moves. For doubts it is the Poisson loss, which is least at their mean.
type Loss struct{ Value, Move, Doubt float64 }

// ValueLoss returns the cross-entropy of a score against an expected result, and by how much its chance is too high.
func ValueLoss(score float64, value float32) (loss float64, surplus float32) {
	chance, want := min(max(eval.Chance(score), 1e-6), 1-1e-6), float64(value)
	return -want*math.Log(chance) - (1-want)*math.Log(1-chance), float32(chance - want)
}

// valueWeight makes up for a result teaching less than a choice among dozens of moves does, and being worth more to the search.
const valueWeight = 12

// judge runs a sample forward, and leaves in place of each output the slope of the loss by it.
func (m *model) judge(s *sample) (loss Loss) {
	m.forward(s)
	score := float64(m.odds) * eval.Scale
	if s.hasValue {
		loss.Doubt = m.judgeDoubts(s)
		var surplus float32
		loss.Value, surplus = ValueLoss(score, s.value)
		m.odds = valueWeight * surplus
	} else {
		m.odds, m.doubts = 0, [2]float32{}
	}
	moves := m.moveOdds[:len(s.orders)]
	if s.best < 0 {
		clear(moves)
		return loss
	}
	var total float32
	best := moves[s.best]
	for i, odds := range moves {
		moves[i] = float32(math.Exp(float64(min(max(odds-best, -30), 30))))
		total += moves[i]
	}
	for i := range moves {
		moves[i] /= total
	}
	moves[s.best]--
	loss.Move = math.Log(float64(total))
	return loss
}

// mostError bounds what one position teaches of doubt, as a logarithm of odds, since that of a proved result is infinite.
const mostError = 2.5

func (m *model) judgeDoubts(s *sample) (loss float64) {
	value := min(max(float64(s.value), 1e-6), 1-1e-6)
	surprise := math.Log(value/(1-value)) - float64(m.odds)
	for way, off := range [2]float64{network.Down: -surprise, network.Up: surprise} {
		log, want := min(float64(m.doubts[way]), mostError), min(max(off, 0), mostError)
		doubt := math.Exp(log)
		loss, m.doubts[way] = loss+doubt-want*log, float32(doubt-want)
	}
	return loss
}

func (m *model) meanLoss(samples []sample) Loss {
	var sum, count Loss
	for i := range samples {
		loss := m.judge(&samples[i])
		sum = Loss{sum.Value + loss.Value, sum.Move + loss.Move, sum.Doubt + loss.Doubt}
		if samples[i].hasValue {
			count.Value++
		}
		if samples[i].best >= 0 {
			count.Move++
		}
	}
	return Loss{sum.Value / max(count.Value, 1), sum.Move / max(count.Move, 1), sum.Doubt / max(count.Value, 1)}
}
