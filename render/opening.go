package render

import (
	"image"
	"slices"

	"gomokubot/game"
)

// Opening is what an opening's rules say about the next stone.
type Opening struct {
	// Zone, if set, is where it must go, or with Beyond where it must not.
	Zone   *Area `json:"z,omitempty"`
	Beyond bool  `json:"b,omitempty"`
	// Closed lists single points where it must not go.
	Closed []game.Point `json:"c,omitempty"`
	// Offers are points that are on offer for it.
	Offers []game.Point `json:"o,omitempty"`
}

func (o *Opening) inZone(p game.Point) bool {
	return o.Zone != nil && o.Zone.From.Col <= p.Col && p.Col <= o.Zone.To.Col && o.Zone.From.Row <= p.Row && p.Row <= o.Zone.To.Row
}

func (o *Opening) closes(p game.Point) bool {
	return o.Zone != nil && o.inZone(p) == o.Beyond || slices.Contains(o.Closed, p)
}

// drawOpening shades the closed points, and stamps each offer as an unplayed stone with the next move's number.
func (s scene) drawOpening(p position) {
	shade := s.palette.blendOf(s.palette.paintOf(translucent(slate, 0.3)))
	for i := range s.size * s.size {
		point := game.Point{Col: i % s.size, Row: i / s.size}
		if !p.opening.closes(point) {
			continue
		}
		corner := s.center(point).Sub(image.Pt(s.cell/2, s.cell/2))
		s.on.shade(image.Rectangle{corner, corner.Add(image.Pt(s.cell, s.cell))}, shade)
	}
	s.drawUnplayed(p, p.opening.Offers)
}

// openingSymbol returns how a text board writes an empty point. It marks the zone, or what is closed, whichever is the smaller part.
func openingSymbol(o *Opening, p game.Point) byte {
	switch {
	case slices.Contains(o.Offers, p):
		return 'x'
	case o.inZone(p) && !o.Beyond:
		return '+'
	case o.inZone(p) || slices.Contains(o.Closed, p):
		return '-'
	default:
		return '.'
	}
}
