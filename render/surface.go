package render

import "image"

// surface is what a position is drawn on, over the empty board.
type surface interface {
	// stamp paints a sprite with its origin at the given place.
	stamp(s *sprite, at image.Point)
	fill(area image.Rectangle, index uint8)
	shade(area image.Rectangle, b *blend)
}

// pixels is a surface that paints as much as lies on a canvas.
type pixels struct{ canvas *image.Paletted }

func (p pixels) stamp(s *sprite, at image.Point) { s.stamp(p.canvas, at) }

func (p pixels) fill(area image.Rectangle, index uint8) { fill(p.canvas, area, index) }

func (p pixels) shade(area image.Rectangle, b *blend) {
	area = area.Intersect(p.canvas.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := rowOf(p.canvas, area, y)
		for x, index := range row {
			row[x] = b[index]
		}
	}
}
