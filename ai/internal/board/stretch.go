package board

import "math/bits"

// Stretch is the part of a line whose shapes a stone in its middle can change.
type Stretch struct {
	// Empty has a bit for each of its empty points.
	Empty uint64
	// cells start twice the reach before the middle, and are arbitrary beyond the walls.
	cells       uint64
	first, step uint
}

// Stretch returns the stretch around a point.
func (b *Board) Stretch(p Pos, direction int) Stretch {
	index, offset := p.line(direction)
	cells, step := bits.RotateLeft64(b.lines[direction&3][index], 2*(2*margin-int(offset))), uint(steps[direction&3])
	near := cells >> (2 * margin)
	return Stretch{^(near | near>>1) & b.reach, cells, uint(p) - margin*step, step}
}

// At returns the point of the lowest bit in a part of Empty, and its Window.
func (s Stretch) At(empty uint64) (Pos, uint64) {
	bit := uint(bits.TrailingZeros64(empty)) % 64
	return Pos((s.first + bit/2*s.step) % Cells), s.cells >> bit
}
