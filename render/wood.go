package render

import (
	"image"
	"math/rand/v2"
)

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
