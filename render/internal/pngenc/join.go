package pngenc

import (
	"iter"
	"math/bits"
)

// step is the next part of a file: a repeat, or if that has no distance a row of a tile, of the repeat's length.
type step struct {
	repeat
	tile *Tile
	row  int
}

// columnSet has a bit for each column of tiles.
type columnSet uint64

// joiner finds repeats as a compressor does, but among the rows of tiles instead of among bytes.
type joiner struct {
	*Tiling
	tiles []*Tile
	// plain has for each band the columns whose tile is the background's.
	plain [mostColumns]columnSet
	// recent has, by some bits of a hash, the latest step that started with it.
	recent [1 << 10]struct{ y, column uint16 }
	// fetched only keeps the compiler from dropping what fetch reads.
	fetched bitString
}

func (j *joiner) reset(t *Tiling, tiles []*Tile) {
	*j = joiner{Tiling: t, tiles: tiles}
	for band := range t.columns() {
		for column, tile := range t.band(tiles, band) {
			if tile == t.background[band*t.columns()+column] {
				j.plain[band] |= 1 << column
			}
		}
	}
}

// line is one row of pixels, as the tiles that it crosses and its row in them.
type line struct {
	tiles []*Tile
	row   int
}

func (j *joiner) line(y int) line {
	band := int(j.rows[y].band)
	return line{j.band(j.tiles, band), y - j.edges[band]}
}

// enoughTiles is the length of a repeat from which no better one is looked for.
const enoughTiles = 6

// steps yields those of one band. They may refer to the bands above it.
func (j *joiner) steps(band int) iter.Seq[step] {
	return func(yield func(step) bool) {
		j.fetch(band)
		for y := j.edges[band]; y < j.edges[band+1]; y++ {
			up := int(j.rows[y].twin)
			own, twin := j.line(y), j.line(y-up)
			known := j.rows[y].likeTwin & j.plain[band] & j.plain[j.rows[y-up].band]
			for column := 0; column < len(own.tiles); {
				count, distance := 0, up*j.stride()
				if up > 0 {
					count = own.sharedWith(twin, column, known)
				}
				if count < enoughTiles {
					if n, back := j.recentRepeat(own, y, column); n > count || n == count && back < distance {
						count, distance = n, back
					}
				}
				tile := own.tiles[column]
				if count == 0 || count == 1 && j.code.isShorter(tile.bits(own.row), repeat{j.starts[column+1] - j.starts[column], distance}) {
					count, distance = 1, 0
				}
				if !yield(step{repeat{j.starts[column+count] - j.starts[column], distance}, tile, own.row}) {
					return
				}
				column += count
			}
		}
	}
}

// fetch reads a word from each cache line of a band's tiles. These reads do not wait for
// one another, as those of the steps would.
func (j *joiner) fetch(band int) {
	const wordsInLine = 8
	sum := j.fetched
	for _, tile := range j.band(j.tiles, band) {
		sum += bitString(tile.starts[0] + tile.starts[len(tile.starts)-1])
		for i := 0; i < len(tile.words); i += wordsInLine {
			sum += tile.words[i]
		}
	}
	j.fetched = sum
}

// sharedWith counts the tiles, from a column on, in which two lines are the same. In the known columns they are.
func (l line) sharedWith(other line, from int, known columnSet) int {
	for column := from; ; column++ {
		column += bits.TrailingZeros64(^uint64(known >> column))
		if column == len(l.tiles) || l.tiles[column].hash(l.row) != other.tiles[column].hash(other.row) {
			return column - from
		}
	}
}

// recentRepeat counts the tiles of a line, from a column on, that repeat the latest step to start like them.
func (j *joiner) recentRepeat(own line, y, column int) (count, distance int) {
	recent := &j.recent[own.tiles[column].hash(own.row)%uint64(len(j.recent))]
	earlierY, from := int(recent.y), int(recent.column)
	recent.y, recent.column = uint16(y), uint16(column)
	distance = (y-earlierY)*j.stride() + j.starts[column] - j.starts[from]
	if distance <= 0 || distance > farthestRepeat {
		return 0, 0
	}
	earlier := j.line(earlierY)
	for most := len(own.tiles) - max(column, from); count < most; count++ {
		if own.tiles[column+count].hash(own.row) != earlier.tiles[from+count].hash(earlier.row) {
			break
		}
	}
	return count, distance
}
