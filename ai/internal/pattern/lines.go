package pattern

import (
	"iter"
	"math/bits"
	"slices"

	"gomokubot/game"
)

// Cell is what stands on a point, in the two bits that a packed line gives it.
type Cell uint8

// A stone's Cell is its Side plus one.
const (
	Empty Cell = 0
	Wall  Cell = 3
)

// Stone returns the side's cell.
func (s Side) Stone() Cell { return Cell(s) + 1 }

const (
	halfValues = 1 << (2 * Reach)
	// Classes bounds the classes of lines under any rule.
	Classes = 1 << 15
)

// Lines looks up the shapes of both sides in a packed line.
//
// A side sees nothing past the first point that it cannot use, so the 1,024
// values of five cells fall into 120 classes, or 172 under caro, which tells a
// stone from a wall. Looking up each half's class first keeps the part of the
// table that is in use within the processor's first-level cache.
type Lines struct {
	// Before holds where a class's row of shapes starts, and After its place in a row.
	Before  [halfValues]uint16
	After   [halfValues]uint8
	ByClass [Classes]uint8
}

// NewLines derives a rule's table.
func NewLines(rule game.Rule) *Lines {
	l := &Lines{}
	var classes [][2]window
	for cells := range halfValues {
		seen := [2]window{halfSeenBy(rule, Black, cells), halfSeenBy(rule, White, cells)}
		class := slices.Index(classes, seen)
		if class < 0 {
			class, classes = len(classes), append(classes, seen)
		}
		l.After[cells] = uint8(class)
	}
	for cells, class := range l.After {
		l.Before[mirrorCells(cells)] = uint16(int(class) * len(classes))
	}
	mirror := func(half uint16) uint16 { return bits.Reverse16(half) >> (16 - Reach) }
	for side := Black; side <= White; side++ {
		c := newClassifier(rule, side)
		for i, before := range classes {
			for j, after := range classes {
				shape := c.shape(window{
					own:    mirror(before[side].own) | 1<<Reach | after[side].own<<(Reach+1),
					free:   mirror(before[side].free) | after[side].free<<(Reach+1),
					blocks: mirror(before[side].blocks) | after[side].blocks<<(Reach+1),
				})
				l.ByClass[i*len(classes)+j] |= uint8(shape) << (4 * side)
			}
		}
	}
	return l
}

// halfSeenBy reads five cells, the nearest in the lowest bits, up to the first obstacle.
func halfSeenBy(rule game.Rule, side Side, cells int) (w window) {
	for i := range Reach {
		switch Cell(cells >> (2 * i) & 3) {
		case Empty:
			w.free |= 1 << i
		case side.Stone():
			w.own |= 1 << i
		case side.Other().Stone():
			if rule.EndsBlock() {
				w.blocks |= 1 << i
			}
			return w
		default:
			return w
		}
	}
	return w
}

func mirrorCells(cells int) (mirrored int) {
	for range Reach {
		mirrored, cells = mirrored<<2|cells&3, cells>>2
	}
	return mirrored
}

// Shapes returns what a stone would make in the middle of the lowest 11 cells of
// line: black's shape in the low four bits, and white's in the high four.
func (l *Lines) Shapes(line uint64) uint8 { return l.ByClass[l.Class(line)] }

// Class numbers the lowest 11 cells of line, alike where neither side can tell them apart from the middle.
func (l *Lines) Class(line uint64) uint {
	return (uint(l.Before[line%halfValues]) + uint(l.After[line>>(2*Reach+2)%halfValues])) % Classes
}

// Examples yields a line of each class.
func (l *Lines) Examples() iter.Seq[uint64] {
	var halves []int
	for cells, class := range l.After {
		if int(class) == len(halves) {
			halves = append(halves, cells)
		}
	}
	return func(yield func(uint64) bool) {
		for i := range len(halves) * len(halves) {
			if !yield(uint64(mirrorCells(halves[i/len(halves)]) | halves[i%len(halves)]<<(2*Reach+2))) {
				return
			}
		}
	}
}
