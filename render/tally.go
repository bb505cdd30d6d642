package render

import (
	"image/color"
	"math"
	"strconv"

	"github.com/fogleman/gg"

	"gomokubot/game"
)

// Votes is how many have voted for a point.
type Votes struct {
	Point game.Point `json:"point"`
	Count int        `json:"count"`
}

// symbol is the count on a text board, which has room for one character.
func (v Votes) symbol() byte {
	if v.Count < len(digits) {
		return digits[v.Count]
	}
	return '+'
}

// tallyKit writes counts on tags, which are angular so that none passes for a stone. The
// leader's is a full square with an edge, and the others' are lower, so no hue is needed to tell them.
type tallyKit struct {
	leader, other *sprite
	// numbers are by the number of digits, from one.
	numbers [4]lettering
}

func (m *materials) newTallyKit(cell float64) tallyKit {
	half := math.Floor(cell / 2)
	return tallyKit{
		leader: newSprite(m.palette, layered(squareFigure(m.onAccent, math.Round(0.62*cell)), squareFigure(m.better, math.Round(0.55*cell)))),
		other:  newSprite(m.palette, tagFigure(m.accent, half-1, math.Round(0.37*cell))),
		numbers: [...]lettering{
			m.newLettering(digits, m.onAccent, 0.52*cell, 1), m.newLettering(digits, m.onAccent, 0.5*cell, 0.95),
			m.newLettering(digits, m.onAccent, 0.46*cell, 0.78), m.newLettering(digits, m.onAccent, 0.42*cell, 0.66),
		},
	}
}

func tagFigure(c color.Color, halfWidth, halfHeight float64) figure {
	return figure{halfWidth, func(dc *gg.Context) {
		dc.SetColor(c)
		dc.DrawRoundedRectangle(-halfWidth, -halfHeight, 2*halfWidth, 2*halfHeight, halfHeight/5)
		dc.Fill()
	}}
}

// drawTally draws the leader last, since its tag reaches over its neighbors', and then all the counts.
func (s scene) drawTally(tally []Votes) {
	if len(tally) == 0 {
		return
	}
	kit := s.tally()
	for _, votes := range tally[1:] {
		s.stamp(kit.other, votes.Point)
	}
	s.stamp(kit.leader, tally[0].Point)
	const most = 9999
	for _, votes := range tally {
		count := strconv.Itoa(min(votes.Count, most))
		kit.numbers[len(count)-1].write(s.on, count, s.center(votes.Point))
	}
}
