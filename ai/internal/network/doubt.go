package network

import (
	"math"

	"gomokubot/ai/internal/eval"
)

const (
	// doubtBits says in how many steps a doubt grows e times.
	doubtBits = 4
	// doubtSteps is how many there are. The last is eval.Scale.
	doubtSteps = 64
)

// doubts holds the score of each step.
var doubts = func() (scores [doubtSteps]int16) {
	for step := range scores {
		scores[step] = int16(math.Round(eval.Scale * math.Exp(float64(step+1-doubtSteps)/(1<<doubtBits))))
	}
	return scores
}()

// doubt returns a place in doubts.
func (h *head) doubt(hidden *[2]layer, way int) uint8 {
	const shift = layerBits + weightBits - doubtBits
	log := (weigh(hidden, &h.doubts[way]) + h.doubtBias[way] + 1<<(shift-1)) >> shift
	return uint8(min(max(log+doubtSteps-1, 0), doubtSteps-1))
}
