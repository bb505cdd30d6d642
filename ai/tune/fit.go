package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"gomokubot/ai/internal/eval"
)

const (
	epochs    = 8
	batchSize = 256
	// learningRate is the first step's size, in a weight's own units. It falls to nothing.
	learningRate = 0.5
	// decay pulls rarely seen weights toward zero, and kinship those of renju toward
	// the general ones. Both count against the loss of one position.
	decay   = 2e-4
	kinship = 2e-3
)

type loss struct{ value, move float64 }

// accumulate returns the samples' mean loss, and adds the slope of their summed loss to gradient.
func accumulate(weights, gradient *eval.Weights, samples []sample) loss {
	var sum, count loss
	for i := range samples {
		s := &samples[i]
		if s.hasValue {
			sum.value += s.valueLoss(&weights[s.set], &gradient[s.set])
			count.value++
		}
		if s.hasMove {
			sum.move += s.moveLoss(&weights[s.set], &gradient[s.set])
			count.move++
		}
	}
	return loss{sum.value / max(count.value, 1), sum.move / max(count.move, 1)}
}

func meanLoss(weights *eval.Weights, samples []sample) loss {
	return accumulate(weights, new(eval.Weights), samples)
}

// adam is one weight's state in the Adam optimiser.
type adam struct{ mean, square float64 }

func (a *adam) step(slope float64) float64 {
	a.mean += 0.1 * (slope - a.mean)
	a.square += 0.01 * (slope*slope - a.square)
	return a.mean / (math.Sqrt(a.square) + 1e-9)
}

// fit improves weights by gradient descent. Renju's are kept as differences from
// the general set, so that every game teaches every rule.
func fit(start *eval.Weights, samples []sample, random *rand.Rand) *eval.Weights {
	weights, gradient := new(*start), new(eval.Weights)
	var values, slopes [len(weights)][]*float32
	var states [len(weights)][]adam
	for set := range weights {
		values[set], slopes[set] = weights[set].All(), gradient[set].All()
		states[set] = make([]adam, len(values[set]))
	}
	steps, step := epochs*(len(samples)/batchSize+1), 0
	share := float64(batchSize) / float64(len(samples)+1)
	for range epochs {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		for batch := range slices.Chunk(samples, batchSize) {
			*gradient = eval.Weights{}
			accumulate(weights, gradient, batch)
			rate := learningRate * (1 - float64(step)/float64(steps))
			step++
			for i, general := range values[0] {
				slope := float64(*slopes[0][i]+*slopes[1][i]+*slopes[2][i]) + share*decay*float64(*general)
				shift := float32(rate * states[0][i].step(slope))
				for set := 1; set < len(weights); set++ {
					slope := float64(*slopes[set][i]) + share*kinship*float64(*values[set][i]-*general)
					*values[set][i] -= shift + float32(rate/2*states[set][i].step(slope))
				}
				*general -= shift
			}
		}
	}
	return weights
}
