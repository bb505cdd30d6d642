package pngenc

import (
	"iter"
	"slices"
)

// step is the next part of a file: a repeat, or if that is empty a row of a tile.
type step struct {
	repeat repeat
	tile   *Tile
	row    int
}

// joiner finds repeats as a compressor does, but among the rows of tiles instead of among bytes.
type joiner struct {
	// ids has those of the tiles' rows, in the order of the file.
	ids []uint64
	// recent has, by some bits of an id, the latest step that started with it.
	recent [1 << 11]place
}

// place is a tile's row, as its index in ids and its offset in the file.
type place struct{ index, offset int32 }

func (j *joiner) steps(t *Tiling, tiles []*Tile) iter.Seq[step] {
	return func(yield func(step) bool) {
		columns, stride := t.columns(), t.stride()
		ids := j.listIDs(t, tiles)
		clear(j.recent[:])
		band := 0
		for y, twin := range t.twins {
			if y == t.edges[band+1] {
				band++
			}
			row := y - t.edges[band]
			for column := 0; column < columns; {
				index, offset := y*columns+column, y*stride+t.starts[column]
				ahead := ids[index : (y+1)*columns]
				count, distance := 0, twin*stride
				if twin > 0 {
					count = commonLength(ahead, ids[index-twin*columns:])
				}
				recent := &j.recent[ahead[0]%uint64(len(j.recent))]
				if back := offset - int(recent.offset); back > 0 && back <= farthestRepeat {
					if n := commonLength(ahead, ids[recent.index:]); n > count || n == count && back < distance {
						count, distance = n, back
					}
				}
				*recent = place{int32(index), int32(offset)}

				next := step{repeat{t.starts[column+count] - t.starts[column], distance}, tiles[band*columns+column], row}
				if count == 0 || count == 1 && t.code.cost(next.repeat) >= int(next.tile.rows[row].cost) {
					next.repeat, count = repeat{}, 1
				}
				if !yield(next) {
					return
				}
				column += count
			}
		}
	}
}

func (j *joiner) listIDs(t *Tiling, tiles []*Tile) []uint64 {
	columns := t.columns()
	count := len(t.twins) * columns
	j.ids = slices.Grow(j.ids[:0], count)[:count]
	for band, top := range t.edges[:columns] {
		for column, tile := range tiles[band*columns:][:columns] {
			ids := j.ids[top*columns+column:]
			for row, id := range tile.ids {
				ids[row*columns] = id
			}
		}
	}
	return j.ids
}

// commonLength returns how many ids two lists start with alike. The second is at least as long.
func commonLength(a, b []uint64) int {
	b = b[:len(a)]
	for i := range a {
		if a[i] != b[i] {
			return i
		}
	}
	return len(a)
}
