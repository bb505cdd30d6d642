package render

import (
	"image/color"
	"math"

	"github.com/fogleman/gg"
)

// betterKit marks the move that should have been played with a tick on a disc. It differs
// from a mistake's mark in shape as well as in color, and is larger than any stone.
type betterKit struct {
	disc, tick *sprite
	badge      *sprite // for the disc's edge, when a number takes its middle
}

func (m *materials) newBetterKit(cell float64) betterKit {
	disc := func(radius, edge float64) figure {
		return layered(discFigure(m.onAccent, radius+edge), discFigure(m.better, radius))
	}
	badge := math.Round(5 + 0.23*cell)
	return betterKit{
		disc:  newSprite(m.palette, disc(0.64*cell, 0.06*cell)),
		tick:  newSprite(m.palette, tickFigure(m.onAccent, 0.34*cell)),
		badge: newSprite(m.palette, layered(disc(badge, 2), tickFigure(m.onAccent, 0.58*badge))),
	}
}

func tickFigure(c color.Color, half float64) figure {
	return figure{1.5 * half, func(dc *gg.Context) {
		dc.MoveTo(-0.9*half, 0.1*half)
		dc.LineTo(-0.3*half, 0.7*half)
		dc.LineTo(0.9*half, -0.65*half)
		dc.SetColor(c)
		dc.SetLineWidth(0.48 * half)
		dc.Stroke()
	}}
}
