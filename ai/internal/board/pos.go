package board

import (
	"iter"

	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// Pos is a point on a 32×32 grid that has walls all round the board, so that
// walking along a line needs no check for the edge. The zero Pos is no point.
type Pos uint16

const (
	stride = 32
	// Cells is the size of an array that any Pos can index.
	Cells = stride * stride
	// MaxPoints is the most points that a board has.
	MaxPoints = game.MaxSize * game.MaxSize
	margin    = pattern.Reach
)

// steps are the four directions. Each moves one cell up its packed line.
var steps = [4]int{1, stride, stride + 1, 1 - stride}

// IsDiagonal reports whether a direction is neither across nor up.
func IsDiagonal(direction int) bool { return direction >= 2 }

// At returns a point's Pos.
func At(p game.Point) Pos { return Pos((p.Row+margin)*stride + p.Col + margin) }

// Points yields those of a board of some size, row by row.
func Points(size int) iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		for i := range size * size {
			if !yield(At(game.Point{Col: i % size, Row: i / size})) {
				return
			}
		}
	}
}

// Point is the inverse of At.
func (p Pos) Point() game.Point {
	return game.Point{Col: int(p%stride) - margin, Row: int(p/stride) - margin}
}

func (p Pos) String() string { return p.Point().String() }

// Step returns the point n steps along a direction; n is at most pattern.Reach either way.
func (p Pos) Step(direction, n int) Pos { return Pos(int(p)+n*steps[direction&3]) % Cells }

// line returns which packed line of a direction holds p, and where in it.
func (p Pos) line(direction int) (index, offset uint) {
	x, y := uint(p%stride), uint(p/stride%stride)
	switch direction {
	case 0:
		return y, x
	case 1:
		return x, y
	case 2:
		return (x - y) % 64, x
	default:
		return (x + y) % 64, x
	}
}

// Toward returns the direction and the steps that lead from p to q, if they share a line.
func (p Pos) Toward(q Pos) (direction, n int, ok bool) {
	across, up := int(q%stride)-int(p%stride), int(q/stride)-int(p/stride)
	switch {
	case up == 0:
		return 0, across, true
	case across == 0:
		return 1, up, true
	case across == up:
		return 2, across, true
	default:
		return 3, across, across == -up
	}
}

// Symmetry is one of the eight ways to turn and mirror a board.
type Symmetry uint8

// Symmetries is their number. The zero Symmetry changes nothing.
const Symmetries = 8

// Apply returns where the symmetry takes a point.
func (s Symmetry) Apply(p game.Point, size int) game.Point {
	if s&1 != 0 {
		p.Col = size - 1 - p.Col
	}
	if s&2 != 0 {
		p.Row = size - 1 - p.Row
	}
	if s&4 != 0 {
		p.Col, p.Row = p.Row, p.Col
	}
	return p
}

// Inverse returns the symmetry that undoes s.
func (s Symmetry) Inverse() Symmetry {
	if s == 5 || s == 6 { // the quarter turns
		return s ^ 3
	}
	return s
}
