package render

import (
	"image/color"

	"github.com/fogleman/gg"

	"gomokubot/game"
)

// betterKit marks the move that should have been played with a tick on a disc. It differs
// from a mistake's mark in shape as well as in color, and is larger than any stone.
type betterKit struct {
	disc, tick *sprite
	// badges are small stones for the disc's edge, which hold the number of a line that passes through it.
	badges map[game.Color]*sprite
}

func (m *materials) newBetterKit(cell float64) betterKit {
	badge := func(stone, edge color.Color) *sprite {
		return newSprite(m.palette, layered(discFigure(edge, 0.29*cell+2), discFigure(stone, 0.29*cell)))
	}
	return betterKit{
		disc:   newSprite(m.palette, layered(discFigure(m.onAccent, 0.7*cell), discFigure(m.better, 0.64*cell))),
		tick:   newSprite(m.palette, tickFigure(m.onAccent, 0.34*cell)),
		badges: map[game.Color]*sprite{game.Black: badge(slate, shell), game.White: badge(shell, slate)},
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
