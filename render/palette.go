package render

import (
	"image/color"
	"math"
	"sync"
)

// The colors that figures are drawn in.
var (
	paleWood = rgb(0xf6d9a0)
	wood     = rgb(0xe6b970)
	darkWood = rgb(0xa57a3f)
	ink      = rgb(0x3d2810)
	slate    = rgb(0x0b0c0f)
	sheen    = rgb(0x787c85)
	shell    = rgb(0xfffefb)
	dimShell = rgb(0xb9b5ab)
	crimson  = rgb(0xc4241c)
	gold     = rgb(0xffe9a8)
)

// woodTones is how many colors at the start of the palette lead from paleWood
// to wood. The grain is made of these, and of those that continue the ramp.
const woodTones = 16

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

// newPalette lays ramps between the colors that meet in a picture: long ones
// for shading, and short ones for smooth edges. Finer steps make larger files.
func newPalette() *palette {
	p := &palette{blends: map[paint]*blend{}}
	for _, ramp := range []struct {
		from, to color.NRGBA
		steps    int
	}{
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
	} {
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

// blendOf returns the table that applies c. Sprites of every size share it.
func (p *palette) blendOf(c color.NRGBA) *blend {
	key := paint{p.nearest(c), uint8((int(c.A)*opaque + 127) / 255)}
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

// mix returns the opaque color that lies the given share of the way from a to b.
func mix(a, b color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
}
