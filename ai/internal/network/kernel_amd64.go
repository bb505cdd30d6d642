//go:build !purego

package network

import (
	"golang.org/x/sys/cpu"

	"gomokubot/ai/internal/board"
)

// vectorized reports whether this CPU runs the kernels in assembly.
var vectorized = cpu.X86.HasAVX2

func update(pooled *vector, points *grid, lines []vector, changes []change) {
	if vectorized {
		updateAVX2(pooled, points, lines, changes)
	} else {
		updateGo(pooled, points, lines, changes)
	}
}

func multiply(out, bias *layer, weights []block, in []int16) {
	if vectorized {
		multiplyAVX2(out, bias, weights, in)
	} else {
		multiplyGo(out, bias, weights, in)
	}
}

func rate(worth []int32, points *grid, moves []board.Pos, wanted *vector) {
	if vectorized {
		rateAVX2(worth, points, moves, wanted)
	} else {
		rateGo(worth, points, moves, wanted)
	}
}

//go:noescape
func updateAVX2(pooled *vector, points *grid, lines []vector, changes []change)

//go:noescape
func multiplyAVX2(out, bias *layer, weights []block, in []int16)

//go:noescape
func rateAVX2(worth []int32, points *grid, moves []board.Pos, wanted *vector)
