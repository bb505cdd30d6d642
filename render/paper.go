package render

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"gomokubot/game"
)

var (
	sheet       = rgb(0xfdfbf3)
	ruling      = rgb(0x9db8cc)
	graphite    = rgb(0x3c434d)
	redInk      = rgb(0xc81e28)
	blueInk     = rgb(0x1449b8)
	violet      = rgb(0x7a1fa2)
	highlighter = rgb(0xffe45c)
)

// inks are by side. Their shapes tell X from O, so nothing rests on the hue.
var inks = map[game.Color]color.NRGBA{game.Black: redInk, game.White: blueInk}

func paperStyle() style {
	return style{
		ramps: []ramp{
			{sheet, graphite, 14},
			{graphite, slate, 3},
			{ruling, sheet, 3},
			{redInk, sheet, 14},
			{blueInk, sheet, 14},
			{redInk, highlighter, 10},
			{blueInk, highlighter, 10},
			{violet, sheet, 10},
			{violet, highlighter, 5},
			{highlighter, sheet, 3},
			{highlighter, slate, 8},
			{darkInk(game.Black), mix(redInk, sheet, 0.6), 5},
			{darkInk(game.White), mix(blueInk, sheet, 0.6), 5},
			{pine, sheet, 5},
			{redInk, mix(blueInk, sheet, 0.75), 8},
		},
		board:  func(p *palette) *image.Paletted { return plainBoard(p, sheet) },
		ground: sheet,
		line:   ruling, border: graphite, label: graphite,
		lineWidth: 2, borderWidth: 2, labelScale: 1, starScale: 1, crossScale: 1,
		accent: violet, relief: sheet, better: pine, frame: graphite, onAccent: sheet,
		lastMark:  map[game.Color]color.NRGBA{game.Black: highlighter, game.White: highlighter},
		stone:     func(side game.Color, cell float64) figure { return signFigure(side, inks[side], cell) },
		last:      func(c color.Color, cell float64) figure { return boxFigure(violet, c, math.Round(0.05*cell), cell) },
		halo:      func(cell float64) figure { return boxFigure(violet, highlighter, math.Round(0.05*cell), cell) },
		inSquares: true,
	}
}

func darkInk(side game.Color) color.NRGBA { return mix(inks[side], slate, 0.45) }

// adaptToSquares replaces the sprites that rest on a stone's being a solid disc.
func (k *kit) adaptToSquares() {
	cell := float64(k.cell)
	draw := func(layers ...figure) *sprite { return newSprite(k.palette, layered(layers...)) }
	for side, ink := range inks {
		// A sign has no face to write on, so it pales beneath a number.
		pale, last := signFigure(side, translucent(ink, 0.4), 1.2*cell), k.last(highlighter, cell)
		k.stones[side] = stoneKit{
			stone:        k.stones[side].stone,
			underNumber:  draw(pale),
			ghost:        draw(signFigure(side, translucent(ink, 0.5), cell), dashedBoxFigure(violet, cell)),
			planned:      draw(signFigure(side, translucent(ink, 0.4), cell), dashedBoxFigure(graphite, cell)),
			last:         draw(last, k.stone(side, cell)),
			plaque:       draw(last),
			shortNumbers: k.newLettering(digits, darkInk(side), 0.37*cell, 0.95),
			longNumbers:  k.newLettering(digits, darkInk(side), 0.35*cell, 0.82),
		}
		k.betterMark.badges[side] = draw(squareFigure(ink, 0.29*cell+2), squareFigure(sheet, 0.29*cell), signFigure(side, translucent(ink, 0.36), 0.7*cell))
	}
	k.forbidden = draw(hashFigure(graphite, cell))
	k.mistake.square = draw(boxFigure(violet, mix(violet, sheet, 0.8), math.Round(0.1*cell), cell))
	k.mistake.queries[game.None] = draw(glyphFigure(k.outlines['?'], violet, 0.56*cell, 1.1))
	clear(k.links) // the squares of a diagonal touch
}

// signFigure is an X for black, and an O for white.
func signFigure(side game.Color, c color.Color, cell float64) figure {
	if side == game.White {
		return ringFigure(c, 0.235*cell, 0.365*cell)
	}
	arm := 0.26 * cell
	return figure{cell / 2, func(dc *gg.Context) {
		dc.DrawLine(-arm, -arm, arm, arm)
		dc.DrawLine(-arm, arm, arm, -arm)
		dc.SetColor(c)
		dc.SetLineWidth(0.14 * cell)
		dc.Stroke()
	}}
}

// hashFigure marks a forbidden point as a text board does, where a cross would pass for an X.
func hashFigure(c color.Color, cell float64) figure {
	near, far := math.Round(0.1*cell), math.Round(0.25*cell)
	return figure{cell / 2, func(dc *gg.Context) {
		for _, at := range []float64{-near, near} {
			dc.DrawLine(at, -far, at, far)
			dc.DrawLine(-far, at, far, at)
		}
		dc.SetColor(c)
		dc.SetLineWidth(0.07 * cell)
		dc.Stroke()
	}}
}

// boxFigure colors a whole square, within an edge so many pixels wide.
func boxFigure(edge, face color.Color, width, cell float64) figure {
	box := func(c color.Color, inset float64) figure {
		return figure{cell, func(dc *gg.Context) {
			corner := inset - math.Floor(cell/2)
			dc.SetColor(c)
			dc.DrawRectangle(corner, corner, cell-2*inset, cell-2*inset)
			dc.Fill()
		}}
	}
	return layered(box(edge, -1), box(face, width-1))
}

// dashedBoxFigure outlines a square whose sign is not played yet.
func dashedBoxFigure(c color.Color, cell float64) figure {
	half := 0.45 * cell
	return figure{cell, func(dc *gg.Context) {
		dc.SetColor(c)
		dc.SetLineCapButt()
		dc.SetLineWidth(0.07 * cell)
		dc.SetDash(0.3*half, 0.2*half)
		dc.DrawRectangle(-half, -half, 2*half, 2*half)
		dc.Stroke()
	}}
}

// drawSquares rules the paper between the points.
func (k *kit) drawSquares(canvas *image.Paletted) {
	first := k.origin - k.cell/2
	last, index := first+k.size*k.cell, k.palette.nearest(k.line)
	for at := first; at <= last; at += k.cell {
		fill(canvas, image.Rect(first, at, last, at).Inset(-k.lineWidth/2), index)
		fill(canvas, image.Rect(at, first, at, last).Inset(-k.lineWidth/2), index)
	}
}

// drawLanes rules both sides of a ghost's row and column, since a line along the middle would strike their signs out.
func (s scene) drawLanes(p game.Point) {
	first, corner := s.origin-s.cell/2, s.center(p).Sub(image.Pt(s.cell/2, s.cell/2))
	last, index := first+s.size*s.cell, s.palette.nearest(s.accent)
	for _, past := range []int{0, s.cell} {
		s.on.fill(image.Rect(first, corner.Y+past, last, corner.Y+past).Inset(-s.lineWidth), index)
		s.on.fill(image.Rect(corner.X+past, first, corner.X+past, last).Inset(-s.lineWidth), index)
	}
}
