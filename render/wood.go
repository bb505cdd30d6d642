package render

import (
	"image"
	"math"
	"math/rand/v2"
)

// newWood returns the bare board. Its grain runs along the rows of pixels and
// changes slowly there, so it compresses to a few runs a row.
func newWood(p *palette) *image.Paletted {
	board := image.NewPaletted(image.Rect(0, 0, pictureSide, pictureSide), p.model())
	grain := newGrain()
	var drift, sway [pictureSide]float64
	for x := range pictureSide {
		drift[x] = 5 * math.Sin(float64(x)/260+0.6)
		sway[x] = 4 * math.Sin(float64(x)/170+2)
	}
	for y := range pictureSide {
		bend := math.Sin(float64(y) / 130)
		light := 5 * (float64(y)/pictureSide - 0.5)
		for x := range pictureSide {
			tone := woodTones - 3 + light + grain.at(float64(y)+drift[x]+bend*sway[x]) + bevel(x, y)
			board.Pix[y*board.Stride+x] = uint8(max(tone, 0))
		}
	}
	return board
}

// grain is how many tones darker the wood is at each step across its fibers.
type grain [1024]float64

// newGrain sums noise at three scales: broad bands, growth rings and fibers.
func newGrain() *grain {
	random := rand.New(rand.NewPCG(5, 15))
	g := new(grain)
	for _, scale := range []struct {
		period int
		depth  float64
	}{{64, 1.6}, {8, 1.5}, {2, 1.3}} {
		from := 0.0
		for start := 0; start < len(g); start += scale.period {
			to := scale.depth * (2*random.Float64() - 1)
			for i := range scale.period {
				g[start+i] += from + (to-from)*smoothstep(0, float64(scale.period), float64(i))
			}
			from = to
		}
	}
	return g
}

// at interpolates the grain, which repeats.
func (g *grain) at(position float64) float64 {
	position += float64(len(g))
	i := int(position)
	from, to := g[i%len(g)], g[(i+1)%len(g)]
	return from + (to-from)*(position-float64(i))
}

// bevel returns how many tones darker the board's rounded edge makes a pixel.
func bevel(x, y int) float64 {
	const width = 8
	lit, shaded := min(x, y), pictureSide-1-max(x, y)
	depth := float64(max(width-min(lit, shaded), 0)) / width
	if lit < shaded {
		return 18 * depth * depth
	}
	return 34 * depth
}
