package train

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gomokubot/ai/internal/network"
)

const (
	batchSize = 1024
	// learningRate is the first step's size. It falls to nothing.
	learningRate = 0.008
	// adaptingRate is the same for weights that have been trained already.
	adaptingRate = 0.004
	// decay pulls the weights toward zero, by this share of the rate at each step.
	decay = 0.05
	// caution shortens the steps of weights that few positions speak of.
	caution = 0.1
)

// heldOutShare is the part of a course, one in so many, that is only ever judged.
// It shows whether the fit has learned or only memorised.
const heldOutShare = 25

// Fit returns weights for all but the last positions of the course. It reports the loss
// on those after each pass over the rest, and first, as epoch 0, that of the weights that it
// starts from. If from is nil those are the linear weights alone; otherwise it changes them, in smaller steps.
func (c *Course) Fit(ctx context.Context, from *network.Weights, epochs int, random *rand.Rand, report func(epoch int, heldOut Loss)) (*network.Weights, error) {
	split := len(c.samples) - len(c.samples)/heldOutShare
	samples, heldOut := c.samples[:split], c.samples[split:]
	rate := adaptingRate
	if from == nil {
		from, rate = untrained(random), learningRate
	}
	m := newModel(from, c.lines)
	report(0, m.meanLoss(heldOut))

	optimizer := newAdam(len(m.weights.All()))
	steps := epochs * ((len(samples) + batchSize - 1) / batchSize)
	for epoch := 1; epoch <= epochs; epoch++ {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		for batch := range slices.Chunk(samples, batchSize) {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			for i := range batch {
				m.learn(&batch[i])
			}
			m.splitLines()
			optimizer.step(m.weights.All(), m.slopes.All(), rate*(1-float64(optimizer.steps)/float64(steps)))
			m.sumLines()
		}
		report(epoch, m.meanLoss(heldOut))
	}
	return m.weights, nil
}

// untrained returns random weights whose outputs are zero, and so correct nothing.
func untrained(random *rand.Rand) *network.Weights {
	w := new(network.Weights)
	scramble := func(weights []float32, spread float64) {
		for i := range weights {
			weights[i] = float32(spread * random.NormFloat64())
		}
	}
	for feature := range w.Features {
		scramble(w.Features[feature][:], network.Threshold/4)
	}
	for unit := range w.Hidden {
		scramble(w.Hidden[unit][:], 1/math.Sqrt(network.Channels))
	}
	return w
}

// adam is the Adam optimiser, with decoupled weight decay.
type adam struct {
	means, squares []float32
	steps          int
}

func newAdam(weights int) *adam {
	return &adam{means: make([]float32, weights), squares: make([]float32, weights)}
}

// step moves the weights against their slopes, and clears those.
func (a *adam) step(weights, slopes []float32, rate float64) {
	// tiny keeps the averages of unused weights from the very small numbers that processors are slow at.
	const meanPace, squarePace, tiny = 0.1, 0.005, 1e-12
	a.steps++
	seen := func(pace float64) float64 { return 1 - math.Pow(1-pace, float64(a.steps)) }
	size, keep := float32(rate*math.Sqrt(seen(squarePace))/seen(meanPace)), 1-float32(rate)*decay
	for i, slope := range slopes {
		a.means[i] += meanPace * (slope + tiny - a.means[i])
		a.squares[i] += squarePace * (slope*slope + tiny - a.squares[i])
		weight := keep*weights[i] - size*a.means[i]/(float32(math.Sqrt(float64(a.squares[i])))+caution)
		weights[i] = min(max(weight, -network.MaxWeight), network.MaxWeight)
	}
	clear(slopes)
}
