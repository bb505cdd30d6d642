package render

import (
	"cmp"
	"image"
	"math"

	"github.com/fogleman/gg"

	"gomokubot/game"
)

// loop goes around a threat. It leaves the stones' faces free for numbers and the last move's mark.
type loop struct {
	points []game.Point // from one end to the other, any gap included
	step   image.Point  // from each to the next, in the picture
}

// newLoop reports whether a threat's ends lie on a line.
func newLoop(t game.Threat) (l loop, ok bool) {
	if len(t) < 2 {
		return l, false
	}
	from, to := t[0], t[len(t)-1]
	right, up := cmp.Compare(to.Col, from.Col), cmp.Compare(to.Row, from.Row)
	l.step = image.Pt(right, -up)
	for p := from; len(l.points) < game.MaxSize && from != to; p.Col, p.Row = p.Col+right, p.Row+up {
		if l.points = append(l.points, p); p == to {
			return l, true
		}
	}
	return l, false
}

// loopKit holds the pieces of a loop that runs one way.
type loopKit struct {
	sides *sprite // from one point to the next
	end   *sprite // around the last point
}

// loopKits has one for each step.
type loopKits map[image.Point]loopKit

func (m *materials) newLoopKits(cell float64) loopKits {
	radius, kits := 0.53*cell, loopKits{}
	for _, step := range []image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
		length := cell * math.Hypot(float64(step.X), float64(step.Y))
		kits[step] = loopKit{
			sides: newSprite(m.palette, m.loopFigure(step, cell, func(dc *gg.Context, overlap float64) {
				dc.DrawLine(-overlap, -radius, length+overlap, -radius)
				dc.DrawLine(-overlap, radius, length+overlap, radius)
			})),
			end: newSprite(m.palette, m.loopFigure(step, cell, func(dc *gg.Context, overlap float64) {
				dc.DrawArc(0, 0, radius, -math.Pi/2-overlap/radius, math.Pi/2+overlap/radius)
			})),
		}
	}
	return kits
}

// loopFigure turns a path to a step, and strokes it with an edge that lifts it off
// any stone. The stroke is longer than its edge, so that pieces join without a seam.
func (m *materials) loopFigure(step image.Point, cell float64, path func(dc *gg.Context, overlap float64)) figure {
	return figure{1.6 * cell, func(dc *gg.Context) {
		dc.Rotate(math.Atan2(float64(step.Y), float64(step.X)))
		dc.SetLineCapButt()
		path(dc, 0.5)
		dc.SetColor(m.relief)
		dc.SetLineWidth(0.08*cell + 6)
		dc.Stroke()
		path(dc, 2)
		dc.SetColor(m.accent)
		dc.SetLineWidth(0.08*cell + 3)
		dc.Stroke()
	}}
}

func (s scene) drawLoop(l loop) {
	kits, last := s.loops(), len(l.points)-1
	s.stamp(kits[l.step].sides, l.points[:last]...)
	s.stamp(kits[l.step].end, l.points[last])
	s.stamp(kits[l.step.Mul(-1)].end, l.points[0])
}
