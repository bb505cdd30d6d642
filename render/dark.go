package render

import (
	"image"
	"image/color"
	"math"

	"gomokubot/game"
)

// The board is lighter than a dark screen, so that black stones are darker than it.
var (
	dusk     = rgb(0x4f596b)
	deepDusk = rgb(0x454e5f)
	night    = rgb(0x272b35)
	mist     = rgb(0x818da3)
	frost    = rgb(0xdbe1ec)
	amber    = rgb(0xffb938)
	mint     = rgb(0x3fe0a8)
	sky      = rgb(0x6cc4ff)
	rust     = rgb(0xb8400e)
)

// duskTones is how many colors at the start of the palette lead from dusk to deepDusk.
const duskTones = 10

func darkStyle() style {
	return style{
		ramps: []ramp{
			{dusk, deepDusk, duskTones},
			{deepDusk, night, 10},
			{night, slate, 4},
			{slate, sheen, 24},
			{sheen, dimShell, 6},
			{dimShell, shell, 18},
			{shell, frost, 1},
			{frost, mist, 6},
			{mist, dusk, 5},
			{amber, deepDusk, 6},
			{mix(amber, slate, 0.15), slate, 5},
			{mix(amber, shell, 0.25), shell, 3},
			{rust, shell, 7},
			{mix(rust, amber, 0.5), amber, 1},
			{mint, slate, 4},
			{sky, sky, 1},
		},
		board:  newDusk,
		ground: dusk,
		line:   mist, border: mix(frost, mist, 0.5), label: frost,
		lineWidth: 2, borderWidth: 4, labelScale: 1, starScale: 1, crossScale: 1.15,
		accent: amber, relief: night, better: mint, frame: sky, onAccent: slate,
		lastMark: map[game.Color]color.NRGBA{game.Black: shell, game.White: rust},
		stone:    moonlitStoneFigure,
		shadow:   func(cell float64) figure { return shadowFigure(slate, cell) },
		last:     lastRingFigure,
		halo:     func(cell float64) figure { return haloFigure(amber, slate, cell) },
	}
}

// newDusk returns the bare board: lit from the top, within a darker frame.
func newDusk(p *palette) *image.Paletted {
	const frame = 6
	board := plainBoard(p, night)
	for y := frame; y < pictureSide-frame; y++ {
		fill(board, image.Rect(frame, y, pictureSide-frame, y+1), uint8(y*duskTones/pictureSide))
	}
	return board
}

// moonlitStoneFigure gives black stones a pale rim, which parts them from the board and each other.
func moonlitStoneFigure(side game.Color, cell float64) figure {
	if side == game.White {
		return stoneFigure(side, cell)
	}
	radius := stoneRadius * cell
	return layered(discFigure(mix(frost, mist, 0.67), radius), shadedDisc(0, 0, radius-1.4-cell/80, func(x, y float64) color.NRGBA {
		return mix(slate, sheen, 0.55*bell(math.Hypot(x+0.36, y+0.42)/0.42))
	}))
}
