package pngenc

import (
	"encoding/binary"
	"image"
	"slices"
	"sync"
)

// mostColumns is one fewer than a columnSet has bits.
const mostColumns = 63

// Tiling cuts pictures of one size and palette into tiles, and joins tiles into files.
// A row of tiles is a band. A Tiling is safe for concurrent use.
type Tiling struct {
	// edges are where the tiles start along either axis, and last the picture's side.
	edges []int
	// starts are the edges in a row of the file, which has its filter's byte before its pixels.
	starts []int
	code   *code
	// head is the file up to its pixels.
	head []byte

	background []*Tile
	rows       []backgroundRow
	bands      []backgroundBand
}

// NewTiling cuts square pictures at the given edges along both axes, from 0 to their side. That must
// make at most mostColumns tiles, each from 3 to 256 pixels wide, so that one repeat can cover its row. Pictures that
// leave much of the background as it is are the quickest to join, and those like the sample make the smallest files.
func NewTiling(edges []int, background, sample *image.Paletted) *Tiling {
	t := &Tiling{edges: edges, starts: make([]int, len(edges)), head: head(sample), code: newCode(new(counts))}
	for i, edge := range edges[1:] {
		t.starts[i+1] = 1 + edge
	}
	t.rows = t.findTwins(background)
	t.code = newCode(t.count(sample))
	t.background, _ = t.cutAll(background)
	t.prepareBackground()
	return t
}

// Background returns its tiles, which the caller must not change. Those that look the same are one Tile.
func (t *Tiling) Background() []*Tile { return t.background }

func (t *Tiling) columns() int { return len(t.edges) - 1 }

func (t *Tiling) band(tiles []*Tile, band int) []*Tile { return tiles[band*t.columns():][:t.columns()] }

// stride is the length of a row of the file.
func (t *Tiling) stride() int { return t.starts[len(t.starts)-1] }

// count returns how often a picture uses each symbol, under the present code.
func (t *Tiling) count(picture *image.Paletted) *counts {
	tiles, sources := t.cutAll(picture)
	j, used := &joiner{Tiling: t, tiles: tiles}, new(counts)
	for band := range t.columns() {
		for s := range j.steps(band) {
			if s.distance > 0 {
				used.addRepeat(s.repeat)
				continue
			}
			for pixel, r := range newParser(sources[s.tile], t.stride(), t.code).tokens(s.row) {
				if used.addRepeat(r); r.length == 0 {
					used.symbols[pixel]++
				}
			}
		}
	}
	return used
}

// scratch is the memory that a file is put together in.
type scratch struct {
	joiner joiner
	output bitWriter
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Encode returns the file of the picture that has the given tiles.
func (t *Tiling) Encode(tiles []*Tile) []byte {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	j, out := &s.joiner, &s.output
	j.reset(t, tiles)
	out.reset()

	const zlibHeader = 0x0178 // deflate with a 32 KB window
	out.write(newBits(zlibHeader, 16))
	out.write(t.code.header...)
	for band, ready := range t.bands {
		if !slices.ContainsFunc(j.plain[ready.firstSource:band+1], func(plain columnSet) bool { return plain != 1<<t.columns()-1 }) {
			out.write(ready.bits...)
			continue
		}
		for step := range j.steps(band) {
			t.code.writeStep(out, step)
		}
	}
	out.write(t.code.symbols[endOfBlock])
	return file(t.head, binary.BigEndian.AppendUint32(out.finish(), t.checksum(tiles)))
}

// checksum returns the Adler-32 of the picture's rows. Its second half counts each
// byte once for every place from that byte to the end, so a tile's share follows from its place.
func (t *Tiling) checksum(tiles []*Tile) uint32 {
	const modulus = 65521
	length := t.stride() * t.edges[t.columns()]
	sum, sumOfSums := uint64(1), uint64(length)
	for _, top := range t.edges[:t.columns()] {
		for column, tile := range tiles[:t.columns()] {
			sum += tile.sum
			sumOfSums += tile.sum*uint64(length-top*t.stride()-t.starts[column]) - tile.sumByOffset
		}
		tiles = tiles[t.columns():]
	}
	return uint32(sumOfSums%modulus<<16 | sum%modulus)
}
