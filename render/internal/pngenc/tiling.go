package pngenc

import (
	"encoding/binary"
	"image"
	"sync"
)

// A row of any tile is neither too short nor too long for one repeat.
const narrowestTile, widestTile = shortestRepeat, longestRepeat - 2

// Tiling cuts pictures of one size and palette into tiles, and joins tiles into files.
// It is safe for concurrent use.
type Tiling struct {
	// edges are where the tiles start along either axis, and last the picture's side.
	edges []int
	// starts are the edges in a row of the file, which has its filter's byte before its pixels.
	starts []int
	// twins has for each row of pixels how far up the background has the same row, or 0.
	twins []int
	code  *code
	// head is the file up to its pixels.
	head []byte
}

// NewTiling cuts square pictures at the given edges along both axes, from 0 to their side. Tiles must be
// from narrowestTile to widestTile wide. Files are smallest for pictures that are like the sample,
// and that leave much of the background as it is.
func NewTiling(edges []int, background, sample *image.Paletted) *Tiling {
	t := &Tiling{edges: edges, starts: make([]int, len(edges)), head: head(sample)}
	for i, edge := range edges[1:] {
		t.starts[i+1] = 1 + edge
	}
	t.twins = t.findTwins(background)
	t.train(sample)
	return t
}

func (t *Tiling) columns() int { return len(t.edges) - 1 }

// stride is the length of a row of the file.
func (t *Tiling) stride() int { return t.starts[t.columns()] }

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

	const zlibHeader = 0x0178 // deflate with a 32 KB window
	out := &s.output
	out.reset()
	out.write(newBits(zlibHeader, 16))
	out.write(t.code.header...)
	for step := range s.joiner.steps(t, tiles) {
		if step.repeat.length == 0 {
			out.write(step.bits...)
		} else {
			t.code.writeRepeat(out, step.repeat)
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
