package pngenc

import (
	"iter"
	"slices"
)

// step is the next part of a file: a repeat, or if that is empty the bits of a tile's row.
type step struct {
	repeat    repeat
	tile, row int
	bits      []bitString
}

// keptRows covers the rows that a repeat can reach in a picture of 512 pixels or more. In a smaller one it sets the limit.
const keptRows = 64

// joiner finds repeats as a compressor does, but among the rows of tiles instead of among bytes.
type joiner struct {
	// hashes has those of the tiles in the latest rows of the picture, as a ring. A zero ends each row.
	hashes []uint64
	// unread has for each column where the tile's next row starts, and read where its present one does.
	unread, read []int
	// recent has, by some bits of a hash, the latest step that started with it.
	recent [1 << 10]struct{ y, column uint16 }
}

func (j *joiner) steps(t *Tiling, tiles []*Tile) iter.Seq[step] {
	return func(yield func(step) bool) {
		columns, stride := t.columns(), t.stride()
		j.hashes = slices.Grow(j.hashes[:0], keptRows*(columns+1))[:keptRows*(columns+1)]
		j.read = slices.Grow(j.read[:0], columns)[:columns]
		j.unread = slices.Grow(j.unread[:0], columns)[:columns]
		clear(j.hashes)
		clear(j.recent[:])
		hashesOf := func(y int) []uint64 { return j.hashes[y%keptRows*(columns+1):][:columns+1] }
		for band, top := range t.edges[:columns] {
			tiles := tiles[band*columns:][:columns]
			clear(j.unread)
			for y := top; y < t.edges[band+1]; y++ {
				hashes, twin := hashesOf(y)[:columns], t.twins[y]
				twinHashes := hashesOf(y - twin)
				read, unread := j.read[:columns], j.unread[:columns]
				for column, tile := range tiles {
					at := unread[column]
					header := tile.rows[at]
					hashes[column], read[column], unread[column] = uint64(header|0xff), at+1, at+1+header.len()
				}
				for column := 0; column < columns; {
					ahead := hashes[column:]
					count, distance := 0, twin*stride
					if twin > 0 {
						count = commonLength(ahead, twinHashes[column:])
					}
					recent := &j.recent[ahead[0]>>8%uint64(len(j.recent))]
					up := y - int(recent.y)
					if back := up*stride + t.starts[column] - t.starts[recent.column]; back > 0 && back <= farthestRepeat && up < keptRows {
						if n := commonLength(ahead, hashesOf(int(recent.y))[recent.column:]); n > count || n == count && back < distance {
							count, distance = n, back
						}
					}
					recent.y, recent.column = uint16(y), uint16(column)

					next := step{repeat: repeat{t.starts[column+count] - t.starts[column], distance}}
					if count < 2 {
						bits := tiles[column].rows[read[column]:unread[column]]
						if count == 0 || len(bits) == 1 && bits[0].len() <= t.code.cost(next.repeat) {
							next, count = step{tile: band*columns + column, row: y - top, bits: bits}, 1
						}
					}
					if !yield(next) {
						return
					}
					column += count
				}
			}
		}
	}
}

// commonLength returns how many hashes two lists start with alike. The second ends with one that the first lacks.
func commonLength(a, b []uint64) int {
	for i := range a {
		if a[i] != b[i] {
			return i
		}
	}
	return len(a)
}
