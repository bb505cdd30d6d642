//go:build !amd64 || purego

package network

import "gomokubot/ai/internal/board"

// vectorized reports whether this CPU runs the kernels in assembly.
const vectorized = false

func advance(next *step, g *grid, t *Tables, changes []board.Change) {
	advanceGo(next, g, t, changes)
}

func apply(g *grid, lines []vector, changes []change) {
	applyGo(g, lines, changes)
}

func revert(g *grid, lines []vector, changes []change) {
	revertGo(g, lines, changes)
}

func pool(inputs *[Inputs]int16, t *tiles, across int, crowd *vector) {
	poolGo(inputs, t, across, crowd)
}

func multiply(out, bias *layer, weights []block, in []int16) {
	multiplyGo(out, bias, weights, in)
}

func weigh(units, weights *[2]layer) int32 {
	return weighGo(units, weights)
}

func rate(worth []int32, g *grid, moves []board.Pos, wanted *vector) {
	rateGo(worth, g, moves, wanted)
}
