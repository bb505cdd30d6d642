package render

import (
	"image"
	"image/color"
	"math/rand/v2"

	"gomokubot/game"
)

var (
	paleWood = rgb(0xf6d9a0)
	wood     = rgb(0xe6b970)
	darkWood = rgb(0xa57a3f)
	ink      = rgb(0x3d2810)
	crimson  = rgb(0xc4241c)
	pine     = rgb(0x0b7a3b)
	cobalt   = rgb(0x1558c0)
	gold     = rgb(0xffe9a8)
)

// woodTones is how many colors at the start of the palette lead from paleWood
// to wood. The grain is made of these, and of those that continue the ramp.
const woodTones = 16

func woodStyle() style {
	return style{
		ramps: []ramp{
			{paleWood, wood, woodTones},
			{wood, darkWood, 14},
			{darkWood, ink, 10},
			{ink, slate, 4},
			{slate, sheen, 24},
			{sheen, dimShell, 6},
			{dimShell, shell, 18},
			{shell, wood, 6},
			{dimShell, darkWood, 4},
			{mix(dimShell, shell, 0.5), mix(wood, darkWood, 0.5), 4},
			{gold, slate, 5},
			{crimson, gold, 5},
			{mix(crimson, wood, 0.25), wood, 2},
			{mix(crimson, slate, 0.15), slate, 6},
			{mix(crimson, shell, 0.15), shell, 7},
			{pine, shell, 4},
			{cobalt, cobalt, 1},
		},
		board:  newWood,
		ground: wood,
		line:   mix(darkWood, ink, 0.55), border: ink, label: ink,
		lineWidth: 2, borderWidth: 4, labelScale: 1, starScale: 1, crossScale: 1,
		accent: crimson, relief: paleWood, better: pine, frame: cobalt, onAccent: shell,
		lastMark: map[game.Color]color.NRGBA{game.Black: shell, game.White: crimson},
		stone:    stoneFigure,
		shadow:   func(cell float64) figure { return shadowFigure(ink, cell) },
		last:     lastRingFigure,
		halo:     func(cell float64) figure { return haloFigure(crimson, gold, cell) },
	}
}

// newWood returns the bare board. Its grain is straight, as on a quarter-sawn
// board, and runs along the rows of pixels: there it adds a few kilobytes to a
// file, where a wavy or upright grain adds twenty.
func newWood(p *palette) *image.Paletted {
	board := image.NewPaletted(image.Rect(0, 0, pictureSide, pictureSide), p.model())
	for y, grain := range newGrain() {
		falloff := 5 * (float64(y)/pictureSide - 0.5) // The light is at the top.
		for x := range pictureSide {
			tone, onEdge := bevel(x, y)
			if !onEdge {
				tone = woodTones - 3 + falloff + grain
			}
			board.SetColorIndex(x, y, uint8(tone))
		}
	}
	return board
}

// newGrain returns how many tones darker each row of pixels is. It sums noise
// at three scales: broad bands, growth rings and fibers.
func newGrain() []float64 {
	random := rand.New(rand.NewPCG(5, 15))
	grain := make([]float64, pictureSide)
	for _, scale := range []struct {
		period int
		depth  float64
	}{{48, 1.3}, {7, 1.3}, {2, 1.7}} {
		var from, to float64
		for y := range grain {
			if y%scale.period == 0 {
				from, to = to, scale.depth*(2*random.Float64()-1)
			}
			grain[y] += from + (to-from)*smoothstep(0, float64(scale.period), float64(y%scale.period))
		}
	}
	return grain
}

// bevel returns the tone of a pixel on the board's rounded edge. The edge has
// no grain, so that it is the same in every row and takes no room in a file.
func bevel(x, y int) (tone float64, onEdge bool) {
	const width = 7
	lit, shaded := min(x, y), pictureSide-1-max(x, y)
	depth := float64(width-min(lit, shaded)) / width
	if lit < shaded {
		return woodTones - 10 + 18*depth*depth, depth > 0
	}
	return woodTones + 15*depth, depth > 0
}
