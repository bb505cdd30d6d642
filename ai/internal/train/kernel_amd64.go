//go:build !purego

package train

import (
	"golang.org/x/sys/cpu"

	"gomokubot/ai/internal/network"
)

// channels is for the assembly, which sees only this package's constants.
const channels = network.Channels //nolint:unused // kernel_amd64.s reads it

var vectorized = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func dot(a, b []float32) float32 {
	if vectorized {
		return dotAVX2(a, b)
	}
	return dotGo(a, b)
}

func addScaled(to, from []float32, scale float32) {
	if vectorized {
		addScaledAVX2(to, from, scale)
	} else {
		addScaledGo(to, from, scale)
	}
}

func keepWhere(to, from, gate *vector) {
	if vectorized {
		keepWhereAVX2(to, from, gate)
	} else {
		keepWhereGo(to, from, gate)
	}
}

func gather(tiles, outputs, lines []vector, points []point, threshold float32) {
	if vectorized && len(points) > 0 {
		gatherAVX2(tiles, outputs, lines, points, threshold)
	} else {
		gatherGo(tiles, outputs, lines, points, threshold)
	}
}

func scatter(lines []vector, points []point, outputs, tiles []vector, own *vector, scales []float32) {
	if vectorized && len(points) > 0 {
		scatterAVX2(lines, points, outputs, tiles, own, scales)
	} else {
		scatterGo(lines, points, outputs, tiles, own, scales)
	}
}

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func addScaledAVX2(to, from []float32, scale float32)

//go:noescape
func keepWhereAVX2(to, from, gate *vector)

//go:noescape
func gatherAVX2(tiles, outputs, lines []vector, points []point, threshold float32)

//go:noescape
func scatterAVX2(lines []vector, points []point, outputs, tiles []vector, own *vector, scales []float32)
