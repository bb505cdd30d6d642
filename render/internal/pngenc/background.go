package pngenc

import (
	"bytes"
	"image"
)

// backgroundRow is what is known beforehand of a row of pixels.
type backgroundRow struct {
	band uint16
	// twin is how far up the nearest row is that the background has much the same, or 0.
	twin uint16
	// likeTwin has the columns in which it has them exactly the same.
	likeTwin columnSet
}

// backgroundBand is a band that is joined already. It serves where a picture
// has the background's tiles in it, and in the bands from firstSource down to it.
type backgroundBand struct {
	bits        []bitString
	firstSource int
}

// findTwins compares the rows in the middle column of tiles.
func (t *Tiling) findTwins(background *image.Paletted) (rows []backgroundRow) {
	left, right := t.edges[t.columns()/2], t.edges[t.columns()/2+1]
	middle := func(y int) []byte {
		return background.Pix[background.PixOffset(left, y):background.PixOffset(right, y)]
	}
	for band := range t.columns() {
		for y := t.edges[band]; y < t.edges[band+1]; y++ {
			row := backgroundRow{band: uint16(band)}
			for up := min(y, farthestRepeat/t.stride()); up > 0; up-- {
				if bytes.Equal(middle(y), middle(y-up)) {
					row.twin = uint16(up)
				}
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// prepareBackground compares the rows with their twins, and joins the bands.
func (t *Tiling) prepareBackground() {
	j := &joiner{Tiling: t, tiles: t.background}
	for y, row := range t.rows {
		own, twin := j.line(y), j.line(y-int(row.twin))
		for column, tile := range own.tiles {
			if tile.hash(own.row) == twin.tiles[column].hash(twin.row) {
				t.rows[y].likeTwin |= 1 << column
			}
		}
	}
	for band, top := range t.edges[:t.columns()] {
		var out bitWriter
		offset, firstSource := top*t.stride(), top*t.stride()
		for s := range j.steps(band) {
			t.code.writeStep(&out, s)
			firstSource = min(firstSource, offset-s.distance)
			offset += s.length
		}
		t.bands = append(t.bands, backgroundBand{out.strings(), int(t.rows[firstSource/t.stride()].band)})
	}
}
