package pngenc

import (
	"image"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Tile is a rectangle of pixels, each row of it compressed with regard to nothing outside the tile.
// So it can lie at any place of its size in a picture of its Tiling. One from the first column must stay in that.
type Tile struct {
	// words has for each row a hash of its pixels, and then its bits. A tile leaves
	// the CPU's caches between two pictures, so all that a row needs lies together.
	words []bitString
	// starts has where each row starts in words, and last their number.
	starts []uint16
	// sum adds the pixels up, and sumByOffset each times its distance in the file from the first.
	sum, sumByOffset uint64
}

// hash tells rows apart. Those with the same one are taken to be the same.
// It has no seed, so that a picture has the same file in every process.
func (t *Tile) hash(row int) uint64 { return uint64(t.words[t.starts[row]]) }

func (t *Tile) bits(row int) []bitString { return t.words[t.starts[row]+1 : t.starts[row+1]] }

// pixels is a tile before it is compressed.
type pixels struct {
	// rows follow one another, each width bytes long.
	rows  string
	width int
}

func (p pixels) height() int { return len(p.rows) / p.width }

func (p pixels) row(y int) string { return p.rows[y*p.width:][:p.width] }

// Area returns where a tile lies in the picture. Tiles are numbered row by row from the top left.
func (t *Tiling) Area(tile int) image.Rectangle {
	column, row := tile%t.columns(), tile/t.columns()
	return image.Rect(t.edges[column], t.edges[row], t.edges[column+1], t.edges[row+1])
}

// Cut returns a tile of a picture. The picture needs to cover only that tile's Area.
func (t *Tiling) Cut(picture *image.Paletted, tile int) *Tile {
	return t.compress(t.pixelsOf(picture, tile))
}

// cutAll returns all the tiles of a picture, and their pixels. Those that can take each other's place are one Tile.
func (t *Tiling) cutAll(picture *image.Paletted) ([]*Tile, map[*Tile]pixels) {
	tiles, made, sources := make([]*Tile, t.columns()*t.columns()), map[pixels]*Tile{}, map[*Tile]pixels{}
	for i := range tiles {
		p := t.pixelsOf(picture, i)
		if made[p] == nil {
			made[p] = t.compress(p)
			sources[made[p]] = p
		}
		tiles[i] = made[p]
	}
	return tiles, sources
}

func (t *Tiling) pixelsOf(picture *image.Paletted, tile int) pixels {
	area := t.Area(tile)
	rows := make([]byte, 0, (1+area.Dx())*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if area.Min.X == 0 {
			rows = append(rows, unfiltered)
		}
		rows = append(rows, picture.Pix[picture.PixOffset(area.Min.X, y):][:area.Dx()]...)
	}
	return pixels{string(rows), len(rows) / area.Dy()}
}

func (t *Tiling) compress(p pixels) *Tile {
	c := t.code
	tile, parser := &Tile{starts: make([]uint16, p.height()+1)}, newParser(p, t.stride(), c)
	var packed []bitString
	for y := range p.height() {
		for x, pixel := range []byte(p.row(y)) {
			tile.sum += uint64(pixel)
			tile.sumByOffset += uint64(pixel) * uint64(y*t.stride()+x)
		}
		packed = packed[:0]
		for pixel, r := range parser.tokens(y) {
			b := c.symbols[pixel]
			if r.length > 0 {
				b = c.lengths[r.length].then(c.distance(r.distance))
			}
			packed = pack(packed, b)
		}
		tile.words = append(append(tile.words, bitString(xxhash.Sum64String(p.row(y)))), packed...)
		tile.starts[y+1] = uint16(len(tile.words))
	}
	tile.words = slices.Clone(tile.words) // A tile is kept long, so it keeps no room to grow.
	return tile
}
