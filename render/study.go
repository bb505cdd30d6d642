package render

import (
	"image"
	"image/color"
	"slices"

	"github.com/fogleman/gg"

	"gomokubot/game"
)

// markKit marks a point with a triangle, a shape that nothing else on a board has.
// Its two edges, one light and one dark, part it from either stone and from every board.
type markKit struct{ triangle, badge *sprite }

func (m *materials) newMarkKit(cell float64) markKit {
	triangle := func(radius float64) *sprite {
		return newSprite(m.palette, layered(triangleFigure(slate, radius+8), triangleFigure(shell, radius+4), triangleFigure(m.better, radius)))
	}
	return markKit{triangle: triangle(0.42 * cell), badge: triangle(0.28 * cell)}
}

func triangleFigure(c color.Color, radius float64) figure {
	return figure{radius + 1, func(dc *gg.Context) {
		dc.DrawRegularPolygon(3, 0, 0, radius, 0)
		dc.SetColor(c)
		dc.Fill()
	}}
}

// drawUnplayed stamps each of the points that is open as a stone that may come next, with that move's number.
func (s scene) drawUnplayed(p position, points []game.Point) {
	for _, point := range points {
		if p.isOpen(point) {
			s.stamp(s.stones[p.Turn()].planned, point)
			s.drawNumber(p.Len()+1, p.Turn(), point)
		}
	}
}

// drawMarks puts each on its point, or beside a number or a sign that is there.
func (s scene) drawMarks(p position) {
	for _, at := range p.marks {
		if p.isNumbered(at) || slices.Contains(p.branches, at) || slices.Contains(p.forbidden, at) || s.inSquares && p.At(at) != game.None {
			s.on.stamp(s.marks().badge, s.center(at).Add(image.Pt(s.cell, -s.cell).Mul(3).Div(8)))
		} else {
			s.stamp(s.marks().triangle, at)
		}
	}
}

// markSymbols are a text board's, by what stands on the point.
var markSymbols = map[game.Color]byte{game.None: '^', game.Black: 'B', game.White: 'W'}
