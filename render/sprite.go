package render

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"
)

// figure is a drawing around the origin.
type figure struct {
	reach float64 // how far it extends along either axis, in pixels
	draw  func(dc *gg.Context)
}

// sprite is a figure made ready to stamp. A pixel names a blend, not a color,
// so that soft edges and shadows suit whatever lies beneath them.
type sprite struct {
	bounds image.Rectangle // around the figure's origin
	pixels []uint16        // indexes into blends, row by row
	blends []*blend
}

// newSprite draws f and reduces it to the palette.
func newSprite(p *palette, f figure) sprite {
	reach := int(math.Ceil(f.reach))
	drawing := image.NewRGBA(image.Rect(0, 0, 2*reach, 2*reach))
	dc := gg.NewContextForRGBA(drawing)
	dc.Translate(float64(reach), float64(reach))
	f.draw(dc)

	drawn := drawnBounds(drawing)
	s := sprite{
		bounds: drawn.Sub(image.Pt(reach, reach)),
		pixels: make([]uint16, 0, drawn.Dx()*drawn.Dy()),
	}
	byColor, byBlend := map[color.RGBA]uint16{}, map[*blend]uint16{}
	for y := drawn.Min.Y; y < drawn.Max.Y; y++ {
		for x := drawn.Min.X; x < drawn.Max.X; x++ {
			c := drawing.RGBAAt(x, y)
			index, known := byColor[c]
			if !known {
				table := p.blendOf(color.NRGBAModel.Convert(c).(color.NRGBA))
				if index, known = byBlend[table]; !known {
					index = uint16(len(s.blends))
					s.blends = append(s.blends, table)
				}
				byColor[c], byBlend[table] = index, index
			}
			s.pixels = append(s.pixels, index)
		}
	}
	return s
}

// drawnBounds returns the smallest rectangle that holds all that is drawn.
func drawnBounds(drawing *image.RGBA) image.Rectangle {
	var bounds image.Rectangle
	for y := range drawing.Rect.Dy() {
		for x := range drawing.Rect.Dx() {
			if drawing.RGBAAt(x, y).A > 0 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// stamp paints the sprite with its origin at the given place. It must lie
// wholly on the canvas.
func (s sprite) stamp(canvas *image.Paletted, at image.Point) {
	width, blends := s.bounds.Dx(), s.blends
	offset := canvas.PixOffset(at.X+s.bounds.Min.X, at.Y+s.bounds.Min.Y)
	for y := range s.bounds.Dy() {
		row := canvas.Pix[offset+y*canvas.Stride:][:width]
		for x, index := range s.pixels[y*width:][:width] {
			row[x] = blends[index][row[x]]
		}
	}
}
