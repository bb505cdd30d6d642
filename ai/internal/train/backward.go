package train

import "gomokubot/ai/internal/network"

// learn adds the slope of a sample's loss to slopes and lineSlopes.
func (m *model) learn(s *sample) {
	m.judge(s)
	byInputs := m.learnLayers(s)
	byTiles := m.learnRegions(s, &byInputs)
	clear(m.moveOdds[len(s.orders):len(s.points)])
	scatter(m.lineSlopes, s.points, m.points[:len(s.points)], byTiles[:], &m.wanted, m.moveOdds[:len(s.points)])
}

// learnLayers goes back from the outputs through both hidden layers, and returns the slope by their inputs.
func (m *model) learnLayers(s *sample) (byInputs [network.Inputs]float32) {
	w, slopes, first := &m.weights.Heads[s.set], &m.slopes.Heads[s.set], m.hidden[:network.Hidden]
	var byWanted vector
	for i := range s.orders {
		addScaled(byWanted[:], m.points[i][:], m.moveOdds[i])
	}
	byWanted.turn(s)
	addScaled(slopes.MoveBias[:], byWanted[:], 1)
	addScaled(slopes.Value[:], m.hidden[:], m.odds)
	// The doubts only read the layers, so that they take nothing from the value.
	for way, slope := range m.doubts {
		slopes.DoubtBias[way] += slope
		addScaled(slopes.Doubt[way][:], m.hidden[:], slope)
	}

	var byFirst [network.Hidden]float32
	addScaled(byFirst[:], w.Value[:network.Hidden], m.odds)
	for unit, x := range m.hidden[network.Hidden:] {
		if x > 0 {
			slope := m.odds * w.Value[network.Hidden+unit]
			slopes.SecondBias[unit] += slope
			addScaled(slopes.Second[unit][:], first, slope)
			addScaled(byFirst[:], w.Second[unit][:], slope)
		}
	}
	for unit, x := range first {
		if x == 0 {
			continue
		}
		slope := byFirst[unit] + dot(w.Move[unit][:], byWanted[:])
		addScaled(slopes.Move[unit][:], byWanted[:], x)
		addScaled(slopes.Hidden[unit][:], m.inputs[:], slope)
		addScaled(byInputs[:], w.Hidden[unit][:], slope)
		for whose, threat := range s.strongest {
			slopes.Best[whose][threat][unit] += slope
		}
	}
	return byInputs
}

// learnRegions goes back from the inputs, and returns the slope by each tile.
func (m *model) learnRegions(s *sample, byInputs *[network.Inputs]float32) (byTiles [across * across]vector) {
	var byPoint, byRegion, byCrowd, passed vector
	addScaled(byPoint[:], byInputs[:network.Channels], network.Pooling)
	addScaled(byRegion[:], byInputs[network.Channels:2*network.Channels], network.Pooling*network.Overlap)
	byPoint.turn(s)
	byRegion.turn(s)
	for i := range byTiles {
		byTiles[i] = byPoint
	}
	for i := range m.regions {
		keepWhere(&passed, &byRegion, &m.regions[i])
		addScaled(byCrowd[:], passed[:], -1)
		for _, tile := range tilesOf(i) {
			addScaled(byTiles[tile][:], passed[:], 1)
		}
	}
	byCrowd.turn(s)
	addScaled(m.slopes.Heads[s.set].Crowd[:], byCrowd[:], 1)
	return byTiles
}
