package render

import (
	"image"
	"slices"
	"strconv"

	"gomokubot/game"
)

// scene stamps a kit's sprites on a canvas.
type scene struct {
	*kit
	canvas *image.Paletted
}

// draw covers the canvas with the game, layer by layer.
func (s scene) draw(g game.Game, options Options) {
	s.canvas.Palette = s.bare.Palette
	copy(s.canvas.Pix, s.bare.Pix)
	s.drawGrid()
	s.drawCoordinates()
	hasGhost := options.Ghost != nil && isOpen(g, *options.Ghost)
	if hasGhost {
		s.drawGuides(*options.Ghost)
	}

	moves, line := g.Moves(), g.WinningLine()
	s.stamp(s.shadow, moves...)
	s.stamp(s.forbidden, g.Forbidden()...)
	s.drawLinks(line)
	for _, p := range moves {
		s.stamp(s.stones[g.At(p)].stone, p)
	}
	s.stamp(s.halo, line...)
	if last, ok := g.Last(); ok {
		s.markLast(last, g.At(last), options)
	}
	if options.MoveNumbers {
		for i, p := range moves {
			s.drawNumber(i+1, g.At(p), p)
		}
	}
	if hasGhost {
		s.stamp(s.stones[g.Turn()].ghost, *options.Ghost)
	}
}

func (s scene) stamp(sprite sprite, points ...game.Point) {
	for _, p := range points {
		sprite.stamp(s.canvas, s.center(p))
	}
}

// drawGrid keeps the lines on whole pixels, where they are sharp.
func (s scene) drawGrid() {
	first, last := s.origin, s.origin+(s.size-1)*s.cell
	line := func(at, width int, index uint8) {
		fill(s.canvas, image.Rect(first, at, last, at).Inset(-width/2), index)
		fill(s.canvas, image.Rect(at, first, at, last).Inset(-width/2), index)
	}
	faint, strong := s.palette.nearest(s.line), s.palette.nearest(s.border)
	for at := first + s.cell; at < last; at += s.cell {
		line(at, s.lineWidth, faint)
	}
	line(first, s.borderWidth, strong)
	line(last, s.borderWidth, strong)
	s.stamp(s.star, s.starPoints()...)
}

func fill(canvas *image.Paletted, area image.Rectangle, index uint8) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := canvas.Pix[canvas.PixOffset(area.Min.X, y):][:area.Dx()]
		for x := range row {
			row[x] = index
		}
	}
}

// drawCoordinates writes them between the bevel and any stones on the edge.
func (s scene) drawCoordinates() {
	inset := (s.origin-s.cell/2)/2 + 4
	for i := range s.size {
		at := s.center(game.Point{Col: i, Row: i})
		for _, side := range []int{inset, pictureSide - inset} {
			s.labels.write(s.canvas, columnLabel(i), image.Pt(at.X, side))
			s.labels.write(s.canvas, rowLabel(i), image.Pt(side, at.Y))
		}
	}
}

// drawGuides thickens the row and the column of a ghost. They lead the eye to
// it on a crowded board, and from it to its coordinates.
func (s scene) drawGuides(p game.Point) {
	at, gap, overhang := s.center(p), s.cell/2, s.cell/3
	first, last := s.origin-overhang, s.origin+(s.size-1)*s.cell+overhang
	half, index := s.lineWidth+1, s.palette.nearest(s.accent)
	// An arm that would start beyond the board's edge is an empty rectangle.
	for _, arm := range []image.Rectangle{
		{image.Pt(first, at.Y-half), image.Pt(at.X-gap, at.Y+half)},
		{image.Pt(at.X+gap, at.Y-half), image.Pt(last, at.Y+half)},
		{image.Pt(at.X-half, first), image.Pt(at.X+half, at.Y-gap)},
		{image.Pt(at.X-half, at.Y+gap), image.Pt(at.X+half, last)},
	} {
		if !arm.Empty() {
			fill(s.canvas, arm, index)
		}
	}
}

// drawLinks joins a winning diagonal's stones from beneath, which hides no
// number. Along a row or a column their halos touch already.
func (s scene) drawLinks(line []game.Point) {
	for _, p := range line {
		for step, link := range s.links {
			if slices.Contains(line, game.Point{Col: p.Col + step.X, Row: p.Row - step.Y}) {
				s.stamp(link, p)
			}
		}
	}
}

func (s scene) markLast(p game.Point, side game.Color, options Options) {
	stones := s.stones[side]
	if !options.MoveNumbers {
		s.stamp(stones.last, p)
		return
	}
	s.stamp(stones.plaque, p)
	s.stamp(stones.stone, p)
}

func (s scene) drawNumber(number int, side game.Color, p game.Point) {
	numbers := s.stones[side].shortNumbers
	if number >= 100 {
		numbers = s.stones[side].longNumbers
	}
	numbers.write(s.canvas, strconv.Itoa(number), s.center(p))
}
