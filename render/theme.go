package render

import (
	"image"
	"image/color"

	"gomokubot/game"
)

// Theme is a look for the picture. The empty Theme is Wood.
type Theme string

const (
	// Wood is slate and shell stones on a wooden board.
	Wood Theme = "wood"
	// Dark is a blue-gray board that does not glare on a dark screen.
	Dark Theme = "dark"
	// Contrast is flat and bold, for low vision, and tells nothing by hue alone.
	Contrast Theme = "contrast"
	// Paper is squared paper, with an X in a square for black and an O for white.
	Paper Theme = "paper"
)

// style is all that sets one theme apart. Its functions take a cell's side in pixels.
type style struct {
	// ramps must pass through the style's colors, and through the stones'.
	ramps []ramp
	board func(*palette) *image.Paletted

	ground                 color.NRGBA // the board's mean color
	line, border, label    color.NRGBA
	lineWidth, borderWidth int // even, to lie on whole pixels

	labelScale, starScale, crossScale float64 // relative to the sizes on wood

	// accent is the color of marks on the board, and relief that of their edges.
	accent, relief color.NRGBA
	// better is the color that marks a better move.
	better color.NRGBA
	// frame is the color of frames, which no mark has.
	frame color.NRGBA
	// onAccent is the color of writing on the accent, and on a better move's mark.
	onAccent color.NRGBA
	// lastMark is the color that marks the last move, by the stone's side.
	lastMark map[game.Color]color.NRGBA

	stone  func(side game.Color, cell float64) figure
	shadow func(cell float64) figure // nil for none
	last   func(c color.Color, cell float64) figure
	halo   func(cell float64) figure

	// inSquares puts the points between the lines, and has signs in place of stones.
	inSquares bool
}

// The colors of the stones, in every theme that has them.
var (
	slate    = rgb(0x0b0c0f)
	sheen    = rgb(0x787c85)
	shell    = rgb(0xfffefb)
	dimShell = rgb(0xb9b5ab)
)
