package render

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"gomokubot/game"
	"gomokubot/render/internal/pngenc"
)

// Ratings is the course of a player's rating.
type Ratings struct {
	// Values are the rating before some games, and after each of them. One below zero is drawn as zero.
	Values []int
	// Earlier is how many games came before those. The axis counts on from it.
	Earlier int
}

// Lengths in pixels. A phone shows the picture at about a third of its size.
const (
	ratingsHeight   = 520
	ratingsLettered = 30 // the height of a digit
	ratingsPen      = 4  // half the width of the line
	mostRatingDots  = 25 // beyond which they would hide the line
)

var ratingsPlot = image.Rect(150, 44, pictureSide-64, ratingsHeight-84)

// RatingsPNG returns a line graph of a rating, against the number of games played. It is safe for concurrent use.
func RatingsPNG(r Ratings, theme Theme) ([]byte, error) {
	if len(r.Values) < 2 {
		return nil, errors.New("draw the ratings: a graph takes two values")
	}
	defer acquireRenderSlot()()
	kit, err := kitFor(theme, game.DefaultSize)
	if err != nil {
		return nil, fmt.Errorf("draw the ratings: %w", err)
	}
	canvas := kit.borrowCanvas(ratingsHeight)
	defer canvases.Put(canvas)

	c := ratingsChart{graphKit: kit.graphKit(), Ratings: r, canvas: canvas}
	c.low, c.high, c.stride = ratingsScale(max(slices.Min(r.Values), 0), max(slices.Max(r.Values), 0))
	fill(canvas, canvas.Rect, c.palette.nearest(c.ground))
	c.drawScale()
	c.drawGames()
	c.drawLine()
	return pngenc.Encode(canvas), nil
}

// ratingsScale returns round bounds that hold the values, and the distance between labels.
func ratingsScale(least, most int) (low, high, stride int) {
	const finest, mostGaps = 10, 4
	stride = max(roundStride(most-least, mostGaps), finest)
	low = least / stride * stride
	return low, max((most+stride-1)/stride*stride, low+stride), stride
}

// ratingsKit is the sprites for one theme's graphs of ratings.
type ratingsKit struct {
	pen, game, latest *sprite
	numbers           lettering
}

func (m *materials) newRatingsKit() ratingsKit {
	return ratingsKit{
		pen:     newSprite(m.palette, discFigure(m.accent, ratingsPen)),
		game:    newSprite(m.palette, discFigure(m.accent, 9)),
		latest:  newSprite(m.palette, layered(discFigure(m.onAccent, 18), discFigure(m.accent, 13))),
		numbers: m.newLettering(digits, m.label, ratingsLettered, 1),
	}
}

type ratingsChart struct {
	*graphKit
	Ratings
	canvas            *image.Paletted
	low, high, stride int
}

func (c ratingsChart) games() int { return len(c.Values) - 1 }

func (c ratingsChart) x(i int) int { return ratingsPlot.Min.X + i*ratingsPlot.Dx()/c.games() }

func (c ratingsChart) y(rating int) int {
	return ratingsPlot.Max.Y - (max(rating, 0)-c.low)*ratingsPlot.Dy()/(c.high-c.low)
}

func (c ratingsChart) at(i int) image.Point { return image.Pt(c.x(i), c.y(c.Values[i])) }

func (c ratingsChart) drawScale() {
	const gap = 26 // between a label and the plot
	faint, numbers := c.palette.nearest(mix(c.ground, c.line, 0.5)), c.ratings.numbers
	for rating := c.low; rating <= c.high; rating += c.stride {
		y, label := c.y(rating), strconv.Itoa(rating)
		fill(c.canvas, image.Rect(ratingsPlot.Min.X, y-1, ratingsPlot.Max.X, y+2), faint)
		numbers.write(pixels{c.canvas}, label, image.Pt(ratingsPlot.Min.X-gap-len(label)*numbers.advance/2, y))
	}
}

// drawGames draws the axis along the foot, and numbers the games at round counts.
func (c ratingsChart) drawGames() {
	const mostGaps, tick, drop = 5, 12, 48
	border, foot, stride := c.palette.nearest(c.border), ratingsPlot.Max.Y, roundStride(c.games(), mostGaps)
	fill(c.canvas, image.Rect(ratingsPlot.Min.X, foot-2, ratingsPlot.Max.X, foot+2), border)
	for i := range c.Values {
		if (c.Earlier+i)%stride == 0 {
			fill(c.canvas, image.Rect(c.x(i)-2, foot, c.x(i)+2, foot+tick), border)
			c.ratings.numbers.write(pixels{c.canvas}, strconv.Itoa(c.Earlier+i), image.Pt(c.x(i), foot+drop))
		}
	}
}

func (c ratingsChart) drawLine() {
	for i := range c.games() {
		from, way := c.at(i), c.at(i+1).Sub(c.at(i))
		steps := int(math.Hypot(float64(way.X), float64(way.Y))) + 1
		for step := range steps {
			c.ratings.pen.stamp(c.canvas, from.Add(way.Mul(step).Div(steps)))
		}
		if c.games() <= mostRatingDots {
			c.ratings.game.stamp(c.canvas, from)
		}
	}
	c.ratings.latest.stamp(c.canvas, c.at(c.games()))
}
