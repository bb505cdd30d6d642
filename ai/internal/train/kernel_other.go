//go:build !amd64 || purego

package train

func dot(a, b []float32) float32 { return dotGo(a, b) }

func addScaled(to, from []float32, scale float32) { addScaledGo(to, from, scale) }

func keepWhere(to, from, gate *vector) { keepWhereGo(to, from, gate) }

func gather(tiles, outputs, lines []vector, points []point, threshold float32) {
	gatherGo(tiles, outputs, lines, points, threshold)
}

func scatter(lines []vector, points []point, outputs, tiles []vector, own *vector, scales []float32) {
	scatterGo(lines, points, outputs, tiles, own, scales)
}
