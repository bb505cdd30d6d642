package render

import (
	"image"
	"math"
	"strconv"

	"github.com/fogleman/gg"
)

// Graph is the course of a game, drawn as black's area rising into white's.
type Graph struct {
	// Chances are black's chances of winning, from 0 to 1, after no move, one
	// move, and so on. Without any there is no graph.
	Chances []float64
	// Moments are the numbers of the moves to mark as mistakes.
	Moments []int
	// At is the number of the move that the cursor stands on. Like a moment, it
	// is left out if Chances has no such index.
	At int
}

// Lengths in pixels.
const (
	graphHeight = 232 // what a graph adds to a picture
	plotHeight  = 168
	plotFrame   = 4
	axisDrop    = 31 // from the plot to the middle of the move numbers
	tabWidth    = 72 // of the cursor's tab, which has room for three digits
	tabHeight   = 36
)

// plot is where the two areas lie.
var plot = image.Rect(labelMargin, 0, pictureSide-labelMargin, plotHeight).Add(image.Pt(0, pictureSide+plotFrame))

// graphKit is the sprites for one theme's graphs.
type graphKit struct {
	*materials
	tones               [9]uint8 // from white's area to black's
	moment, dot, tab    *sprite
	numbers, tabNumbers lettering
	ratings             ratingsKit
}

func (m *materials) newGraphKit() *graphKit {
	k := &graphKit{
		materials: m,
		moment:    newSprite(m.palette, m.badgeFigure(15)),
		dot:       newSprite(m.palette, layered(discFigure(m.onAccent, 12), discFigure(m.accent, 9))),
		tab: newSprite(m.palette, figure{tabWidth / 2, func(dc *gg.Context) {
			dc.SetColor(m.accent)
			dc.DrawRoundedRectangle(-tabWidth/2, -tabHeight/2, tabWidth, tabHeight, 10)
			dc.Fill()
		}}),
		numbers:    m.newLettering(digits, m.label, 22, 1),
		tabNumbers: m.newLettering(digits, m.onAccent, 24, 1),
		ratings:    m.newRatingsKit(),
	}
	white, black := mix(shell, dimShell, 0.15), mix(slate, sheen, 0.2)
	if m.inSquares {
		white, black = mix(blueInk, sheet, 0.75), redInk
	}
	for i := range k.tones {
		k.tones[i] = m.palette.nearest(mix(white, black, float64(i)/float64(len(k.tones)-1)))
	}
	return k
}

// chart draws a graph on the foot of a canvas.
type chart struct {
	*graphKit
	Graph
	canvas *image.Paletted
}

func (c chart) draw() {
	fill(c.canvas, plot.Inset(-plotFrame), c.palette.nearest(c.border))
	c.drawAreas()
	middle := plot.Min.Y + plotHeight/2
	fill(c.canvas, image.Rect(plot.Min.X, middle-1, plot.Max.X, middle+2), c.tones[len(c.tones)/2])
	c.drawAxis()
	if c.has(c.At) {
		c.drawCursor()
	}
	for _, move := range c.Moments {
		if c.has(move) {
			c.moment.stamp(c.canvas, c.markAt(move))
		}
	}
}

func (c chart) has(move int) bool { return move >= 0 && move < len(c.Chances) }

func (c chart) lastMove() int { return len(c.Chances) - 1 }

func (c chart) x(move int) int { return plot.Min.X + move*plot.Dx()/max(c.lastMove(), 1) }

// depth returns how far below the top of the plot black's area begins after a move.
func (c chart) depth(move int) float64 {
	chance := c.Chances[min(move, c.lastMove())]
	if math.IsNaN(chance) {
		chance = 0.5
	}
	return plotHeight * (1 - min(max(chance, 0), 1))
}

// markAt returns the place on the curve for a move's mark, kept off the move numbers.
func (c chart) markAt(move int) image.Point {
	const room = 14
	return image.Pt(c.x(move), plot.Min.Y+min(max(int(c.depth(move)), room), plotHeight-room))
}

// drawAreas shades each pixel by how much of it lies under the curve. Several
// samples to a column keep the steep stretches smooth.
func (c chart) drawAreas() {
	const samples = 4
	for x := range plot.Dx() {
		var depths [samples]float64
		for i := range depths {
			move, share := math.Modf((float64(x) + (float64(i)+0.5)/samples) / float64(plot.Dx()) * float64(c.lastMove()))
			depths[i] = c.depth(int(move))*(1-share) + c.depth(int(move)+1)*share
		}
		for y := range plotHeight {
			var covered float64
			for _, depth := range depths {
				if below := float64(y+1) - depth; below >= 1 {
					covered++
				} else if below > 0 {
					covered += below
				}
			}
			c.canvas.SetColorIndex(plot.Min.X+x, plot.Min.Y+y, c.tones[int(covered/samples*float64(len(c.tones)-1)+0.5)])
		}
	}
}

// drawAxis numbers the moves, except where the cursor's tab will be.
func (c chart) drawAxis() {
	const tick = 7
	index, top := c.palette.nearest(c.border), plot.Max.Y+plotFrame
	for move := 0; move <= c.lastMove(); move += axisStride(c.lastMove()) {
		x, label := c.x(move), strconv.Itoa(move)
		fill(c.canvas, image.Rect(x-2, top, x+2, top+tick), index)
		if apart := x - c.x(c.At); !c.has(c.At) || 2*max(apart, -apart) > tabWidth+len(label)*c.numbers.advance+8 {
			c.numbers.write(pixels{c.canvas}, label, image.Pt(x, plot.Max.Y+axisDrop))
		}
	}
}

// axisStride returns the round number of moves between labels that leaves room for them all.
func axisStride(moves int) int {
	const mostGaps = 8
	return roundStride(moves, mostGaps)
}

// roundStride returns the least of 1, 2, 5, 10, 20 and so on that covers a length in so many gaps.
func roundStride(length, mostGaps int) int {
	for scale := 1; ; scale *= 10 {
		for _, stride := range []int{scale, 2 * scale, 5 * scale} {
			if length <= mostGaps*stride {
				return stride
			}
		}
	}
}

func (c chart) drawCursor() {
	tab := image.Pt(c.x(c.At), plot.Max.Y+axisDrop)
	// The edge shows it on the area that is as dark, or as light, as the accent.
	fill(c.canvas, image.Rect(tab.X-5, plot.Min.Y, tab.X+5, plot.Max.Y).Intersect(plot), c.palette.nearest(c.onAccent))
	fill(c.canvas, image.Rect(tab.X-3, plot.Min.Y-plotFrame, tab.X+3, tab.Y), c.palette.nearest(c.accent))
	c.dot.stamp(c.canvas, c.markAt(c.At))
	c.tab.stamp(c.canvas, tab)
	c.tabNumbers.write(pixels{c.canvas}, strconv.Itoa(c.At), tab)
}
