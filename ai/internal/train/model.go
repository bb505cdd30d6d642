package train

import (
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
)

// vector holds black's channels and then white's, unless it is turned.
type vector [network.Channels]float32

// turn changes between a vector's order and the one with the side to move's half first.
func (v *vector) turn(s *sample) {
	if s.side != 0 {
		first, second := (*[network.Width]float32)(v[:]), (*[network.Width]float32)(v[network.Width:])
		*first, *second = *second, *first
	}
}

// model is the network in floating point, with the slope of its loss.
type model struct {
	weights, slopes *network.Weights
	features        [][2][]int
	// lines holds the sum of each line's features, so that a batch adds them up only once.
	lines, lineSlopes []vector

	// The rest is what forward found for the last sample.
	points  [board.MaxPoints]vector
	tiles   [across * across]vector
	regions [(across - 1) * (across - 1)]vector
	// inputs are turned, and hidden holds both layers.
	inputs   [network.Inputs]float32
	hidden   [2 * network.Hidden]float32
	wanted   vector
	odds     float32
	doubts   [2]float32
	moveOdds [board.MaxPoints]float32
}

func newModel(weights *network.Weights, features [][2][]int) *model {
	m := &model{
		weights: weights, slopes: new(network.Weights), features: features,
		lines: make([]vector, len(features)), lineSlopes: make([]vector, len(features)),
	}
	m.sumLines()
	return m
}

// sumLines must follow a change of the weights.
func (m *model) sumLines() {
	clear(m.lines)
	for line, sides := range m.features {
		for side, features := range sides {
			for _, feature := range features {
				addScaled(m.lines[line][side*network.Width:][:network.Width], m.weights.Features[feature][:], 1)
			}
		}
	}
}

// splitLines passes the lines' slopes on to their features.
func (m *model) splitLines() {
	for line, sides := range m.features {
		for side, features := range sides {
			for _, feature := range features {
				addScaled(m.slopes.Features[feature][:], m.lineSlopes[line][side*network.Width:][:network.Width], 1)
			}
		}
	}
	clear(m.lineSlopes)
}

// tilesOf returns the four tiles of a region.
func tilesOf(region int) [4]int {
	first := region + region/(across-1)
	return [4]int{first, first + 1, first + across, first + across + 1}
}

// pool finds the points, the tiles and the regions, and from them the inputs.
func (m *model) pool(s *sample) {
	clear(m.tiles[:])
	gather(m.tiles[:], m.points[:len(s.points)], m.lines, s.points, network.Threshold)
	var crowd vector
	addScaled(crowd[:], m.weights.Heads[s.set].Crowd[:], -1)
	crowd.turn(s)

	clear(m.inputs[:])
	points, regions := (*vector)(m.inputs[:]), (*vector)(m.inputs[network.Channels:])
	for i := range m.tiles {
		addScaled(points[:], m.tiles[i][:], network.Pooling)
	}
	for i := range m.regions {
		region := &m.regions[i]
		*region = crowd
		for _, tile := range tilesOf(i) {
			addScaled(region[:], m.tiles[tile][:], 1)
		}
		keepWhere(region, region, region)
		addScaled(regions[:], region[:], network.Pooling*network.Overlap)
	}
	points.turn(s)
	regions.turn(s)
	census := (*vector)(m.inputs[2*network.Channels:])
	for i, x := range &s.census {
		census[i] = float32(max(x, 0)) / network.CensusUnit
	}
	census.turn(s)
}

// forward finds the logarithms of the odds of winning, of the doubts, and of the odds of each move being the best.
func (m *model) forward(s *sample) {
	m.pool(s)
	w, first, second := &m.weights.Heads[s.set], m.hidden[:network.Hidden], m.hidden[network.Hidden:]
	m.wanted = w.MoveBias
	for unit := range first {
		bias := w.Best[eval.Own][s.strongest[eval.Own]][unit] + w.Best[eval.Opponent][s.strongest[eval.Opponent]][unit]
		if first[unit] = max(bias+dot(w.Hidden[unit][:], m.inputs[:]), 0); first[unit] > 0 {
			addScaled(m.wanted[:], w.Move[unit][:], first[unit])
		}
	}
	for unit := range second {
		second[unit] = max(w.SecondBias[unit]+dot(w.Second[unit][:], first), 0)
	}
	m.wanted.turn(s)
	m.odds = s.odds + dot(w.Value[:], m.hidden[:])
	for way := range m.doubts {
		m.doubts[way] = w.DoubtBias[way] + dot(w.Doubt[way][:], m.hidden[:])
	}
	for i, order := range s.orders {
		m.moveOdds[i] = float32(order)/eval.OrderScale + dot(m.points[i][:], m.wanted[:])
	}
}
