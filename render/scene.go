package render

import (
	"image"
	"slices"
	"strconv"

	"gomokubot/game"
)

// draw covers a canvas, which may be any part of the picture, with a position.
func (k *kit) draw(canvas *image.Paletted, p position) {
	k.drawEmptyBoard(canvas)
	scene{k, pixels{canvas}}.draw(p)
}

// scene stamps a kit's sprites on a surface.
type scene struct {
	*kit
	on surface
}

// draw puts the position on the empty board, layer by layer.
func (s scene) draw(p position) {
	if p.opening != nil {
		s.drawOpening(p)
	}
	for _, area := range p.frames {
		s.drawFrame(area)
	}
	if p.ghost != nil {
		s.drawGuides(*p.ghost)
	}
	if s.shadow != nil {
		s.stamp(s.shadow, p.stones...)
	}
	s.stamp(s.forbidden, p.forbidden...)
	s.drawLinks(p.winning)
	if p.better != nil {
		s.stamp(s.betterMark.disc, *p.better)
	}
	if p.mistake != nil {
		s.stamp(s.mistake.square, *p.mistake)
	}
	s.drawStones(p)
	if last, ok := p.Last(); ok && last != game.Pass && !p.isMistake(last) {
		s.markLast(last, p.At(last), p.numbered)
	}
	for _, l := range p.loops {
		s.drawLoop(l)
	}
	if p.numbered {
		for i, point := range p.Moves() {
			if point != game.Pass {
				s.drawNumber(i+1, p.At(point), point)
			}
		}
	}
	for _, stone := range p.line {
		if p.better != nil && *p.better == stone.Point {
			continue
		}
		s.stamp(s.stones[stone.side].planned, stone.Point)
		s.drawNumber(stone.number, stone.side, stone.Point)
	}
	s.drawTally(p.tally)
	s.drawUnplayed(p, p.branches)
	if p.ghost != nil {
		s.stamp(s.stones[p.Turn()].ghost, *p.ghost)
	}
	s.drawMarks(p)
	if p.mistake != nil {
		s.drawQuery(p, *p.mistake)
	}
	if p.better != nil {
		s.drawTick(p, *p.better)
	}
}

// drawStones sets off the winning ones: a square is colored beneath its sign, and a halo lies over a stone's rim.
func (s scene) drawStones(p position) {
	if s.inSquares {
		s.stamp(s.halo, p.winning...)
	}
	for _, point := range p.stones {
		stone := s.stones[p.At(point)].stone
		if p.numbered {
			stone = s.stones[p.At(point)].underNumber
		}
		s.stamp(stone, point)
	}
	if !s.inSquares {
		s.stamp(s.halo, p.winning...)
	}
}

// drawQuery puts a mistake's question mark on its point, or beside a number or a sign that is there.
func (s scene) drawQuery(p position, at game.Point) {
	if p.isNumbered(at) || s.inSquares && p.At(at) != game.None {
		s.on.stamp(s.mistake.badge, s.center(at).Add(image.Pt(s.cell, -s.cell).Mul(11).Div(20)))
		return
	}
	s.stamp(s.mistake.queries[p.At(at)], at)
}

// drawTick puts the better move's tick on its point. A stone of the line stands aside
// in small, or the move would look like that stone's side's.
func (s scene) drawTick(p position, at game.Point) {
	s.stamp(s.betterMark.tick, at)
	for _, stone := range p.line {
		if stone.Point == at {
			corner := s.center(at).Sub(image.Pt(s.cell, s.cell).Div(2))
			s.on.stamp(s.betterMark.badges[stone.side], corner)
			s.stones[stone.side].longNumbers.write(s.on, strconv.Itoa(stone.number), corner)
		}
	}
}

func (s scene) stamp(sprite *sprite, points ...game.Point) {
	for _, p := range points {
		s.on.stamp(sprite, s.center(p))
	}
}

// drawGuides thickens the row and the column of a ghost. They lead the eye to
// it on a crowded board, and from it to its coordinates.
func (s scene) drawGuides(p game.Point) {
	if s.inSquares {
		s.drawLanes(p)
		return
	}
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
		s.on.fill(arm, index)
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

func (s scene) markLast(p game.Point, side game.Color, numbered bool) {
	stones := s.stones[side]
	if !numbered {
		s.stamp(stones.last, p)
		return
	}
	s.stamp(stones.plaque, p)
	s.stamp(stones.underNumber, p)
}

func (s scene) drawNumber(number int, side game.Color, p game.Point) {
	numbers := s.stones[side].shortNumbers
	if number >= 100 {
		numbers = s.stones[side].longNumbers
	}
	numbers.write(s.on, strconv.Itoa(number), s.center(p))
}
