package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"gomokubot/ai/internal/network"
	"gomokubot/game"
)

const (
	batchSize = 1024
	// learningRate is the largest step's size. It is reached after warmUp steps, and then falls to nothing.
	learningRate = 0.012
	warmUp       = 60
	// adaptingRate is the same for weights that have been trained already.
	adaptingRate = 0.003
	// decay pulls the weights toward zero, by this share of the rate at each step.
	decay = 0.05
	// epsilon is Adam's. It is large, to shorten the steps of weights that few positions use.
	epsilon = 0.1
)

// Fit is a network being trained. It sees a group of positions at a time, so memory does not bound their number.
type Fit struct {
	syllabus  *syllabus
	model     *model
	optimizer *adam
	random    *rand.Rand
	rate      float64
	// learned counts positions, of the total that there will be.
	learned, total int
}

// NewFit prepares to learn so many positions of some rules, counting each time that one is seen.
// If from is nil it starts from the linear weights alone; otherwise it changes those weights, in smaller steps.
func NewFit(from *network.Weights, rules []game.Rule, total int, random *rand.Rand) *Fit {
	f := &Fit{syllabus: newSyllabus(rules), random: random, rate: adaptingRate, total: total}
	if from == nil {
		from, f.rate = untrained(random), learningRate
	}
	f.model, f.optimizer = newModel(from, f.syllabus.lines), newAdam(len(from.All()))
	return f
}

// NewGroup returns an empty group. Any goroutine may fill one while the fit learns another.
func (f *Fit) NewGroup() *Group { return &Group{syllabus: f.syllabus} }

// Learn passes over a group once, in a random order.
func (f *Fit) Learn(g *Group) {
	m := f.model
	f.random.Shuffle(g.Len(), func(i, j int) { g.samples[i], g.samples[j] = g.samples[j], g.samples[i] })
	for batch := range slices.Chunk(g.samples, batchSize) {
		for i := range batch {
			m.learn(&batch[i])
		}
		m.splitLines()
		share := min(float64(f.optimizer.steps+1)/warmUp, 1) * (1 - float64(f.learned)/float64(f.total))
		f.optimizer.step(m.weights.All(), m.slopes.All(), f.rate*share)
		for set := range m.weights.Heads {
			crowds := &m.weights.Heads[set].Crowd
			for channel, crowd := range crowds {
				crowds[channel] = max(crowd, 0)
			}
		}
		m.sumLines()
		f.learned += len(batch)
	}
}

// Loss returns the mean for a group, and learns nothing from it.
func (f *Fit) Loss(g *Group) Loss { return f.model.meanLoss(g.samples) }

// Weights returns them as they are now.
func (f *Fit) Weights() *network.Weights { return f.model.weights }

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
	for set := range w.Heads {
		head := &w.Heads[set]
		for unit := range head.Hidden {
			scramble(head.Hidden[unit][:], 1/math.Sqrt(network.Inputs))
			scramble(head.Second[unit][:], 1/math.Sqrt(network.Hidden))
		}
		for channel := range head.Crowd {
			head.Crowd[channel] = 1
		}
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
		weight := keep*weights[i] - size*a.means[i]/(float32(math.Sqrt(float64(a.squares[i])))+epsilon)
		weights[i] = min(max(weight, -network.MaxWeight), network.MaxWeight)
	}
	clear(slopes)
}
