package render

import (
	"image"

	"gomokubot/game"
)

func (k *kit) drawEmptyBoard(canvas *image.Paletted) {
	k.drawSlab(canvas)
	if k.inSquares {
		k.drawSquares(canvas)
	} else {
		k.drawGrid(canvas)
	}
	k.drawCoordinates(canvas)
}

// drawSlab copies the bare board. For a taller picture it draws the board out
// above its lower edge, in a mirror image that leaves no seam.
func (k *kit) drawSlab(canvas *image.Paletted) {
	const edge = 8 // the widest bevel or frame
	area, fold := canvas.Rect, pictureSide-edge
	extra := max(area.Max.Y-pictureSide, 0)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from := y
		if y >= fold+extra {
			from = y - extra
		} else if y >= fold {
			from = 2*fold - 1 - y
		}
		copy(rowOf(canvas, area, y), rowOf(k.bare, area, from))
	}
}

// drawGrid keeps the lines on whole pixels, where they are sharp.
func (k *kit) drawGrid(canvas *image.Paletted) {
	first, last := k.origin, k.origin+(k.size-1)*k.cell
	line := func(at, width int, index uint8) {
		fill(canvas, image.Rect(first, at, last, at).Inset(-width/2), index)
		fill(canvas, image.Rect(at, first, at, last).Inset(-width/2), index)
	}
	faint, strong := k.palette.nearest(k.line), k.palette.nearest(k.border)
	for at := first + k.cell; at < last; at += k.cell {
		line(at, k.lineWidth, faint)
	}
	line(first, k.borderWidth, strong)
	line(last, k.borderWidth, strong)
	for _, p := range k.starPoints() {
		k.star.stamp(canvas, k.center(p))
	}
}

// drawCoordinates writes them between the bevel and any stones on the edge.
func (k *kit) drawCoordinates(canvas *image.Paletted) {
	if canvas.Rect.In(k.bare.Rect.Inset(labelMargin)) {
		return
	}
	inset := (k.origin-k.cell/2)/2 + 4
	for i := range k.size {
		at := k.center(game.Point{Col: i, Row: i})
		for _, side := range []int{inset, pictureSide - inset} {
			k.labels.write(pixels{canvas}, columnLabel(i), image.Pt(at.X, side))
			k.labels.write(pixels{canvas}, rowLabel(i), image.Pt(side, at.Y))
		}
	}
}
