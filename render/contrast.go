package render

import (
	"image"
	"image/color"

	"github.com/fogleman/gg"

	"gomokubot/game"
)

// Yellow and blue stay apart in the common kinds of color blindness, and differ in gray too.
var (
	lemon    = rgb(0xf7d64a)
	navy     = rgb(0x0a2fb5)
	forest   = rgb(0x00622e)
	plum     = rgb(0xa3127a)
	charcoal = rgb(0x4a4638)
)

func contrastStyle() style {
	return style{
		ramps: []ramp{
			{lemon, slate, 16},
			{slate, shell, 16},
			{shell, lemon, 8},
			{navy, lemon, 6},
			{mix(navy, shell, 0.15), shell, 6},
			{mix(navy, slate, 0.3), slate, 2},
			{charcoal, shell, 4},
			{forest, shell, 3},
			{plum, plum, 1},
		},
		board:  func(p *palette) *image.Paletted { return plainBoard(p, lemon) },
		ground: lemon,
		line:   charcoal, border: slate, label: slate,
		lineWidth: 4, borderWidth: 6, labelScale: 1.15, starScale: 1.4, crossScale: 1.45,
		accent: navy, relief: shell, better: forest, frame: plum, onAccent: shell,
		lastMark: map[game.Color]color.NRGBA{game.Black: shell, game.White: slate},
		stone:    flatStoneFigure,
		last:     diamondFigure,
		halo:     boldHaloFigure,
	}
}

// flatStoneFigure is a solid disc for black, and a thick outline for white.
func flatStoneFigure(side game.Color, cell float64) figure {
	disc := discFigure(slate, stoneRadius*cell)
	if side == game.Black {
		return disc
	}
	return layered(disc, discFigure(shell, (stoneRadius-0.07)*cell))
}

// boldHaloFigure is wide enough to pass for no white stone's outline, even in gray.
func boldHaloFigure(cell float64) figure {
	return layered(ringFigure(navy, 0.42*cell, 0.64*cell), ringFigure(shell, 0.38*cell, 0.45*cell))
}

// diamondFigure marks the last move with a shape that is neither a stone's nor the grid's.
func diamondFigure(c color.Color, cell float64) figure {
	half := 0.28 * cell
	return figure{half, func(dc *gg.Context) {
		dc.SetColor(c)
		dc.MoveTo(0, -half)
		dc.LineTo(half, 0)
		dc.LineTo(0, half)
		dc.LineTo(-half, 0)
		dc.Fill()
	}}
}
