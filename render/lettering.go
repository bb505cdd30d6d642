package render

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrst"

	// digitAdvance is how far apart digits stand, relative to their height.
	digitAdvance = 0.77
	// letterScale makes a lower-case letter as easy to read as a digit.
	letterScale = 1.15
)

// outline is a glyph's shape, centered on the origin and one unit high. Filling
// outlines spares us font faces, which goroutines cannot share.
type outline func(dc *gg.Context)

// loadOutlines returns every digit and column letter, and the question mark.
func loadOutlines() (map[rune]outline, error) {
	font, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		return nil, fmt.Errorf("parse the font: %w", err)
	}
	shapes := map[rune]sfnt.Segments{}
	for _, r := range digits + letters + "?HO" {
		index, err := font.GlyphIndex(nil, r)
		if err != nil {
			return nil, fmt.Errorf("find glyph %q: %w", r, err)
		}
		if shapes[r], err = font.LoadGlyph(nil, index, fixed.I(100), nil); err != nil {
			return nil, fmt.Errorf("load glyph %q: %w", r, err)
		}
	}

	capHeight := float64(-shapes['H'].Bounds().Min.Y)
	outlines := map[rune]outline{}
	for r, shape := range shapes {
		outlines[r] = newOutline(shape, capHeight, 1)
	}
	for _, r := range letters {
		outlines[r] = newOutline(shapes[r], capHeight/letterScale, 1)
	}
	// The font slashes its zero, which passes for an eight when it is small.
	outlines['0'] = newOutline(shapes['O'], capHeight, 0.72)
	return outlines, nil
}

// newOutline centers a shape and narrows it to the given share of its width.
func newOutline(shape sfnt.Segments, capHeight, width float64) outline {
	bounds := shape.Bounds()
	middle := float64(bounds.Min.X+bounds.Max.X) / 2
	place := func(p fixed.Point26_6) (x, y float64) {
		return width * (float64(p.X) - middle) / capHeight, float64(p.Y)/capHeight + 0.5
	}
	return func(dc *gg.Context) {
		for _, segment := range shape {
			x0, y0 := place(segment.Args[0])
			x1, y1 := place(segment.Args[1])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				dc.MoveTo(x0, y0)
			case sfnt.SegmentOpLineTo:
				dc.LineTo(x0, y0)
			case sfnt.SegmentOpQuadTo:
				dc.QuadraticTo(x0, y0, x1, y1)
			case sfnt.SegmentOpCubeTo:
				x2, y2 := place(segment.Args[2])
				dc.CubicTo(x0, y0, x1, y1, x2, y2)
			}
		}
	}
}

// lettering writes numbers and single letters in one color and size.
type lettering struct {
	glyphs  map[rune]*sprite
	advance int
}

// newLettering makes the given glyphs, height pixels high and narrowed to the
// given share of their width.
func (m *materials) newLettering(glyphs string, c color.Color, height, width float64) lettering {
	// An even height puts the top and the baseline on whole pixels.
	height = 2 * math.Round(height/2)
	l := lettering{map[rune]*sprite{}, int(math.Round(digitAdvance * height * width))}
	for _, r := range glyphs {
		l.glyphs[r] = newSprite(m.palette, glyphFigure(m.outlines[r], c, height, width))
	}
	return l
}

func glyphFigure(shape outline, c color.Color, height, width float64) figure {
	return figure{letterScale * height, func(dc *gg.Context) {
		dc.Push()
		defer dc.Pop()
		dc.Scale(height*width, height)
		shape(dc)
		dc.SetColor(c)
		dc.Fill()
	}}
}

// write centers text on the given place.
func (l lettering) write(on surface, text string, at image.Point) {
	at.X -= (len(text) - 1) * l.advance / 2
	for _, r := range text {
		on.stamp(l.glyphs[r], at)
		at.X += l.advance
	}
}
