//go:build !amd64 || purego

package network

import "gomokubot/ai/internal/board"

// vectorized reports whether this CPU runs the kernels in assembly.
const vectorized = false

func update(pooled *vector, points *grid, lines []vector, changes []change) {
	updateGo(pooled, points, lines, changes)
}

func multiply(out, bias *layer, weights []block, in []int16) { multiplyGo(out, bias, weights, in) }

func rate(worth []int32, points *grid, moves []board.Pos, wanted *vector) {
	rateGo(worth, points, moves, wanted)
}
