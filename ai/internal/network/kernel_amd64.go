//go:build !purego

package network

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"gomokubot/ai/internal/board"
)

// vectorized reports whether this CPU runs the kernels in assembly.
var vectorized = cpu.X86.HasAVX2

// The parts of a board.Change, for the assembly, which sees only this package's constants.
//
//nolint:unused // kernel_amd64.s reads them
const (
	placeAt    = unsafe.Offsetof(board.Change{}.Place)
	classAt    = unsafe.Offsetof(board.Change{}.Class)
	changeSize = unsafe.Sizeof(board.Change{})
)

func advance(next *step, g *grid, t *Tables, changes []board.Change) {
	if vectorized {
		advanceAVX2(next, g, t, changes)
	} else {
		advanceGo(next, g, t, changes)
	}
}

func apply(g *grid, lines []vector, changes []change) {
	if vectorized {
		applyAVX2(g, lines, changes)
	} else {
		applyGo(g, lines, changes)
	}
}

func revert(g *grid, lines []vector, changes []change) {
	if vectorized {
		revertAVX2(g, lines, changes)
	} else {
		revertGo(g, lines, changes)
	}
}

func pool(inputs *[Inputs]int16, t *tiles, across int, crowd *vector) {
	if vectorized {
		poolAVX2(inputs, t, across, crowd)
	} else {
		poolGo(inputs, t, across, crowd)
	}
}

func multiply(out, bias *layer, weights []block, in []int16) {
	if vectorized {
		multiplyAVX2(out, bias, weights, in)
	} else {
		multiplyGo(out, bias, weights, in)
	}
}

func weigh(units, weights *[2]layer) int32 {
	if vectorized {
		return weighAVX2(units, weights)
	}
	return weighGo(units, weights)
}

func rate(worth []int32, g *grid, moves []board.Pos, wanted *vector) {
	if vectorized {
		rateAVX2(worth, g, moves, wanted)
	} else {
		rateGo(worth, g, moves, wanted)
	}
}

//go:noescape
func advanceAVX2(next *step, points *grid, t *Tables, changes []board.Change)

//go:noescape
func applyAVX2(points *grid, lines []vector, changes []change)

//go:noescape
func revertAVX2(points *grid, lines []vector, changes []change)

//go:noescape
func poolAVX2(inputs *[Inputs]int16, t *tiles, across int, crowd *vector)

//go:noescape
func multiplyAVX2(out, bias *layer, weights []block, in []int16)

//go:noescape
func weighAVX2(units, weights *[2]layer) int32

//go:noescape
func rateAVX2(worth []int32, points *grid, moves []board.Pos, wanted *vector)
