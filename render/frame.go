package render

import (
	"image"

	"gomokubot/game"
)

// Area is a rectangle of points. From has its lowest column and row, and To its highest.
type Area struct{ From, To game.Point }

// within returns the part of the area that lies on a board, and whether there is any.
func (a Area) within(size int) (Area, bool) {
	a.From = game.Point{Col: max(a.From.Col, 0), Row: max(a.From.Row, 0)}
	a.To = game.Point{Col: min(a.To.Col, size-1), Row: min(a.To.Row, size-1)}
	return a, a.From.Col <= a.To.Col && a.From.Row <= a.To.Row
}

// frameWidth is in pixels. On a phone it is three, against the grid's one.
const frameWidth = 8

// outside returns the rectangle that a frame's outer edge encloses. Frames side by side
// share a line. At the board's edge a frame moves in, to keep clear of the coordinates.
func (l layout) outside(a Area) image.Rectangle {
	topLeft := l.center(game.Point{Col: a.From.Col, Row: a.To.Row})
	bottomRight := l.center(game.Point{Col: a.To.Col + 1, Row: a.From.Row - 1})
	board := image.Rect(0, 0, pictureSide, pictureSide).Inset(l.origin - l.cell/2)
	return image.Rectangle{topLeft, bottomRight}.Sub(image.Pt(l.cell/2, l.cell/2)).Inset(-frameWidth / 2).Intersect(board)
}

// drawFrame comes before the stones, so that it hides none.
func (s scene) drawFrame(a Area) {
	outer, index := s.outside(a), s.palette.nearest(s.frame)
	inner := outer.Inset(frameWidth)
	s.on.fill(image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), index)
	s.on.fill(image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y), index)
	s.on.fill(image.Rect(outer.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), index)
	s.on.fill(image.Rect(inner.Max.X, inner.Min.Y, outer.Max.X, inner.Max.Y), index)
}
