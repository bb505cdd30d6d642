package render

import (
	"image/color"
	"math"
	"sync"
)

// opaque is the highest of the levels that opacity is rounded to.
const opaque = 31

// palette is the at most 256 colors of a picture, and how they mix.
type palette struct {
	colors []color.NRGBA

	mu     sync.Mutex
	blends map[paint]*blend
}

// paint is a color of the palette at some level of opacity.
type paint struct{ index, opacity uint8 }

// blend gives, for each color of the palette, what it becomes under one paint.
type blend [256]uint8

// ramp leads from one color toward another that it meets in a picture: a long
// one for shading, or a short one for smooth edges. Finer steps make larger files.
type ramp struct {
	from, to color.NRGBA
	steps    int
}

func newPalette(ramps []ramp) *palette {
	p := &palette{blends: map[paint]*blend{}}
	for _, ramp := range ramps {
		for step := range ramp.steps {
			p.colors = append(p.colors, mix(ramp.from, ramp.to, float64(step)/float64(ramp.steps)))
		}
	}
	return p
}

// nearest returns the index of the color most like c, whatever c's opacity.
func (p *palette) nearest(c color.NRGBA) uint8 {
	best, least := 0, math.MaxInt
	for i, candidate := range p.colors {
		r, g, b := int(c.R)-int(candidate.R), int(c.G)-int(candidate.G), int(c.B)-int(candidate.B)
		if distance := r*r + g*g + b*b; distance < least {
			best, least = i, distance
		}
	}
	return uint8(best)
}

// paintOf returns the paint most like c.
func (p *palette) paintOf(c color.Color) paint {
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	return paint{p.nearest(straight), uint8((int(straight.A)*opaque + 127) / 255)}
}

// blendOf returns the table that applies a paint. Sprites of every size share it.
func (p *palette) blendOf(key paint) *blend {
	p.mu.Lock()
	defer p.mu.Unlock()
	if table, ok := p.blends[key]; ok {
		return table
	}
	table := new(blend)
	for i, under := range p.colors {
		table[i] = p.nearest(mix(under, p.colors[key.index], float64(key.opacity)/opaque))
	}
	p.blends[key] = table
	return table
}

// model returns the colors as package image takes them.
func (p *palette) model() color.Palette {
	model := make(color.Palette, len(p.colors))
	for i, c := range p.colors {
		model[i] = c
	}
	return model
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// translucent returns c with an opacity from 0 to 1.
func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// mix returns the opaque color that lies the given share of the way from a to b.
func mix(a, b color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
}
