package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/fogleman/gg"
)

// figure is a drawing around the origin.
type figure struct {
	reach float64 // how far it extends along either axis, in pixels
	draw  func(dc *gg.Context)
}

// sprite is a figure made ready to stamp, as runs of pixels along its rows. A
// solid pixel is a color. Any other names a blend, so that soft edges and
// shadows suit whatever lies beneath them. Clear pixels are in no run.
type sprite struct {
	bounds image.Rectangle // around the figure's origin
	runs   []run
	spans  []span // for each row of the bounds
	solid  []uint8
	soft   []uint16 // indexes into blends
	blends []*blend
}

// run is a stretch of one row whose pixels are all solid, or all soft.
type run struct {
	x, y, length int16
	isSolid      bool
	start        int32 // in the sprite's pixels of that kind
}

// newSprite draws f and reduces it to the palette.
func newSprite(p *palette, f figure) *sprite {
	reach := int(math.Ceil(f.reach))
	drawing := image.NewRGBA(image.Rect(0, 0, 2*reach, 2*reach))
	dc := gg.NewContextForRGBA(drawing)
	dc.Translate(float64(reach), float64(reach))
	f.draw(dc)

	s := new(sprite)
	paints, blends := map[color.RGBA]paint{}, map[paint]uint16{}
	for y := range 2 * reach {
		for x := range 2 * reach {
			c := drawing.RGBAAt(x, y)
			coat, known := paints[c]
			if !known {
				coat = p.paintOf(c)
				paints[c] = coat
			}
			switch at := image.Pt(x-reach, y-reach); coat.opacity {
			case 0:
			case opaque:
				s.extend(at, true, len(s.solid))
				s.solid = append(s.solid, coat.index)
			default:
				if _, known := blends[coat]; !known {
					blends[coat] = uint16(len(s.blends))
					s.blends = append(s.blends, p.blendOf(coat))
				}
				s.extend(at, false, len(s.soft))
				s.soft = append(s.soft, blends[coat])
			}
		}
	}
	s.spans = slices.Repeat([]span{{math.MaxInt16, math.MinInt16}}, s.bounds.Dy())
	for _, r := range s.runs {
		row := &s.spans[int(r.y)-s.bounds.Min.Y]
		row.from, row.to = min(row.from, r.x), r.x+r.length
	}
	// A sprite is kept for good, so it keeps no room to grow.
	s.runs, s.solid, s.soft = slices.Clone(s.runs), slices.Clone(s.solid), slices.Clone(s.soft)
	return s
}

// extend adds a pixel to the latest run, or starts a run with it.
func (s *sprite) extend(at image.Point, isSolid bool, start int) {
	s.bounds = s.bounds.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
	x, y := int16(at.X), int16(at.Y)
	if len(s.runs) > 0 {
		if last := &s.runs[len(s.runs)-1]; last.y == y && last.x+last.length == x && last.isSolid == isSolid {
			last.length++
			return
		}
	}
	s.runs = append(s.runs, run{x, y, 1, isSolid, int32(start)})
}

// span is the part of a row from its first pixel up to the end of its last.
type span struct{ from, to int16 }

// touches reports whether any row of the sprite reaches into an area around its origin.
func (s *sprite) touches(area image.Rectangle) bool {
	area = area.Intersect(s.bounds)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if row := s.spans[y-s.bounds.Min.Y]; int(row.from) < area.Max.X && int(row.to) > area.Min.X {
			return true
		}
	}
	return false
}

// stamp paints the sprite with its origin at the given place, as far as it lies on the canvas.
func (s *sprite) stamp(canvas *image.Paletted, at image.Point) {
	clip := canvas.Rect.Sub(at)
	if !s.bounds.Overlaps(clip) {
		return
	}
	origin, blends := canvas.PixOffset(at.X, at.Y), s.blends
	for _, r := range s.runs {
		y, from, to := int(r.y), max(int(r.x), clip.Min.X), min(int(r.x+r.length), clip.Max.X)
		if y < clip.Min.Y || y >= clip.Max.Y || from >= to {
			continue
		}
		offset, start := origin+y*canvas.Stride, int(r.start)+from-int(r.x)
		row := canvas.Pix[offset+from : offset+to]
		if r.isSolid {
			copy(row, s.solid[start:])
			continue
		}
		for x, index := range s.soft[start:][:len(row)] {
			row[x] = blends[index][row[x]]
		}
	}
}
