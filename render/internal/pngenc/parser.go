package pngenc

import (
	"image"
	"iter"
)

// sources are where a pixel's repeat is looked for, relative to it: along its own row, and in the two above at the slopes of edges.
var sources = []image.Point{{-1, 0}, {0, -1}, {-1, -1}, {1, -1}, {-2, -1}, {2, -1}, {0, -2}, {-1, -2}, {1, -2}}

// parser finds the cheapest way to write each row of a tile.
type parser struct {
	pixels pixels
	stride int
	code   *code
	// plan has for each pixel of a row the best first token from there on, and the cost of the row's rest.
	plan []choice
}

type choice struct {
	repeat repeat // of length 0 for the pixel itself
	cost   int
}

func newParser(p pixels, stride int, c *code) *parser {
	return &parser{pixels: p, stride: stride, code: c, plan: make([]choice, p.width+1)}
}

// source is a place that a row may repeat, and how many pixels do so from the current one on.
type source struct {
	row                   string
	shift, distance, cost int
	matching              int
}

// tokens yields a row's single pixels, each with an empty repeat, and its repeats.
func (p *parser) tokens(y int) iter.Seq2[byte, repeat] {
	row := p.pixels.row(y)
	p.planRow(row, p.sourcesOf(y))
	return func(yield func(byte, repeat) bool) {
		for x := 0; x < len(row) && yield(row[x], p.plan[x].repeat); {
			x += max(p.plan[x].repeat.length, 1)
		}
	}
}

func (p *parser) sourcesOf(y int) (found []source) {
	add := func(from image.Point) {
		distance := -from.Y*p.stride - from.X
		found = append(found, source{row: p.pixels.row(y + from.Y), shift: from.X, distance: distance, cost: p.code.distance(distance).len()})
	}
	for _, from := range sources {
		if y+from.Y >= 0 {
			add(from)
		}
	}
	for up := 3; up <= min(y, farthestRepeat/p.stride); up++ {
		if p.pixels.row(y-up) == p.pixels.row(y) {
			add(image.Pt(0, -up))
			break
		}
	}
	return found
}

func (p *parser) planRow(row string, sources []source) {
	for x := len(row) - 1; x >= 0; x-- {
		best := choice{cost: p.code.symbols[row[x]].len() + p.plan[x+1].cost}
		for i := range sources {
			s := &sources[i]
			if from := x + s.shift; from < 0 || from >= len(row) || s.row[from] != row[x] {
				s.matching = 0
				continue
			}
			if s.matching++; s.matching < shortestRepeat {
				continue
			}
			if cost := p.code.lengths[s.matching].len() + s.cost + p.plan[x+s.matching].cost; cost < best.cost {
				best = choice{repeat{s.matching, s.distance}, cost}
			}
		}
		p.plan[x] = best
	}
}
