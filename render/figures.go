package render

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"gomokubot/game"
)

// stoneRadius is in cells. It leaves a sliver of board between neighbors.
const stoneRadius = 0.47

// shading colors a shape by each pixel's place relative to the figure's origin.
type shading struct {
	originX, originY float64
	at               func(x, y float64) color.NRGBA
}

// ColorAt implements gg.Pattern.
func (s shading) ColorAt(x, y int) color.Color {
	return s.at(float64(x)+0.5-s.originX, float64(y)+0.5-s.originY)
}

// shadedDisc fills a circle with the colors that at gives to the unit circle.
func shadedDisc(x, y, radius float64, at func(x, y float64) color.NRGBA) figure {
	return figure{radius + max(x, y), func(dc *gg.Context) {
		originX, originY := dc.TransformPoint(x, y)
		dc.SetFillStyle(shading{originX, originY, func(x, y float64) color.NRGBA { return at(x/radius, y/radius) }})
		dc.DrawCircle(x, y, radius)
		dc.Fill()
	}}
}

// stoneFigure is a lens of slate or shell, lit from the upper left.
func stoneFigure(side game.Color, cell float64) figure {
	return shadedDisc(0, 0, stoneRadius*cell, func(x, y float64) color.NRGBA {
		if side == game.Black {
			glint := math.Hypot(x+0.36, y+0.42)
			return mix(slate, sheen, 0.55*bell(glint/0.36)+0.36*bell(glint/0.95))
		}
		turnedAway := smoothstep(0.25, 1.6, math.Hypot(x+0.28, y+0.34))
		rim := smoothstep(0.8, 1.05, math.Hypot(x, y))
		return mix(shell, dimShell, 0.78*turnedAway+0.22*rim)
	})
}

// shadowFigure is what a stone casts toward the lower right.
func shadowFigure(c color.NRGBA, cell float64) figure {
	right, down, radius := 0.035*cell, 0.06*cell, 0.59*cell
	return shadedDisc(right, down, radius, func(x, y float64) color.NRGBA {
		if math.Hypot(x*radius+right, y*radius+down) < stoneRadius*cell-1 {
			return color.NRGBA{} // The stone hides this, so it need not be stamped.
		}
		shade := c
		shade.A = uint8(160 * smoothstep(1, 0.58, math.Hypot(x, y)))
		return shade
	})
}

func discFigure(c color.Color, radius float64) figure {
	return figure{radius, func(dc *gg.Context) {
		dc.SetColor(c)
		dc.DrawCircle(0, 0, radius)
		dc.Fill()
	}}
}

func ringFigure(c color.Color, inner, outer float64) figure {
	return figure{outer, func(dc *gg.Context) {
		dc.SetColor(c)
		dc.SetFillRuleEvenOdd()
		dc.DrawCircle(0, 0, outer)
		dc.DrawCircle(0, 0, inner)
		dc.Fill()
	}}
}

// lastRingFigure marks the last move on the stone's face.
func lastRingFigure(c color.Color, cell float64) figure { return ringFigure(c, 0.16*cell, 0.27*cell) }

// ghostFigure is a stone that is not played yet: the grid shows through it, and its rim is dashed.
func ghostFigure(side game.Color, dash, gap color.Color, cell float64) figure {
	face := translucent(slate, 0.55)
	if side == game.White {
		face = translucent(shell, 0.65)
	}
	inner, outer := 0.40*cell, 0.54*cell
	return layered(discFigure(face, stoneRadius*cell), ringFigure(gap, inner, outer), dashesFigure(dash, 8, inner, outer))
}

// plannedFigure is a stone of a line of play: small and flat, within the dashed
// outline of the stone that it may become. It hides the grid, to carry a number.
func plannedFigure(side game.Color, dash, ground color.NRGBA, cell float64) figure {
	face := mix(slate, sheen, 0.3)
	if side == game.White {
		face = shell
	}
	return layered(discFigure(ground, 0.48*cell), discFigure(face, 0.37*cell), dashesFigure(dash, 10, 0.415*cell, 0.485*cell))
}

func dashesFigure(c color.Color, dashes int, inner, outer float64) figure {
	return figure{outer, func(dc *gg.Context) {
		for i := range dashes {
			middle, half := 2*math.Pi*float64(i)/float64(dashes), 0.62*math.Pi/float64(dashes)
			dc.NewSubPath()
			dc.DrawArc(0, 0, outer, middle-half, middle+half)
			dc.DrawArc(0, 0, inner, middle+half, middle-half)
		}
		dc.SetColor(c)
		dc.Fill()
	}}
}

// haloFigure sets off a winning stone, with a pale and a dark band so that it
// shows around either side's stones without the help of color.
func haloFigure(outer, inner color.Color, cell float64) figure {
	return layered(ringFigure(outer, 0.46*cell, 0.58*cell), ringFigure(inner, 0.415*cell, 0.485*cell))
}

// plaqueFigure lies under the last stone when a number takes its face. It is
// the one square among circles, in the tone opposite to the stone's.
func plaqueFigure(rim, face color.Color, cell float64) figure {
	half, edge := math.Round(0.62*cell), math.Round(0.08*cell)
	return layered(squareFigure(rim, half), squareFigure(face, half-edge))
}

func squareFigure(c color.Color, half float64) figure {
	return figure{half, func(dc *gg.Context) {
		dc.SetColor(c)
		dc.DrawRoundedRectangle(-half, -half, 2*half, 2*half, half/6)
		dc.Fill()
	}}
}

// layered draws figures one over another, the lowest first.
func layered(layers ...figure) figure {
	var reach float64
	for _, layer := range layers {
		reach = max(reach, layer.reach)
	}
	return figure{reach, func(dc *gg.Context) {
		for _, layer := range layers {
			layer.draw(dc)
		}
	}}
}

// linkFigure is the stretch of a winning line from one stone to the next.
func linkFigure(c color.Color, step image.Point, cell float64) figure {
	width := 0.24 * cell
	return figure{cell + width, func(dc *gg.Context) {
		dc.SetColor(c)
		dc.SetLineWidth(width)
		dc.DrawLine(0, 0, float64(step.X)*cell, float64(step.Y)*cell)
		dc.Stroke()
	}}
}

// crossFigure marks a forbidden point. An edge lifts it off the grid.
func crossFigure(c, edge color.Color, cell float64) figure {
	arm := 0.19 * cell
	return figure{cell / 2, func(dc *gg.Context) {
		dc.DrawLine(-arm, -arm, arm, arm)
		dc.DrawLine(-arm, arm, arm, -arm)
		dc.SetColor(edge)
		dc.SetLineWidth(0.21 * cell)
		dc.StrokePreserve()
		dc.SetColor(c)
		dc.SetLineWidth(0.12 * cell)
		dc.Stroke()
	}}
}

// smoothstep eases from 0 to 1 as x goes from start to end.
func smoothstep(start, end, x float64) float64 {
	t := min(max((x-start)/(end-start), 0), 1)
	return t * t * (3 - 2*t)
}

func bell(x float64) float64 { return math.Exp(-x * x) }
