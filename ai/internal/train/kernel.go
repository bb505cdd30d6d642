package train

// These are the trainer's arithmetic in plain Go. The AVX2 kernels differ from them only in rounding.
// Slices of numbers are as long as each other, and a multiple of 16.

func dotGo(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func addScaledGo(to, from []float32, scale float32) {
	for i, x := range from {
		to[i] += scale * x
	}
}

// keepWhereGo copies the channels in which gate is positive, and clears the rest.
func keepWhereGo(to, from, gate *vector) {
	for channel, x := range from {
		if gate[channel] <= 0 {
			x = 0
		}
		to[channel] = x
	}
}

// gatherGo sets each point's output to what its lines have above the threshold, and adds it to its tile.
func gatherGo(tiles, outputs, lines []vector, points []point, threshold float32) {
	for i, p := range points {
		a, b, c, d, output := &lines[p.lines[0]], &lines[p.lines[1]], &lines[p.lines[2]], &lines[p.lines[3]], &outputs[i]
		for channel := range output {
			output[channel] = max(a[channel]+b[channel]+c[channel]+d[channel]-threshold, 0)
			tiles[p.tile][channel] += output[channel]
		}
	}
}

// scatterGo is gatherGo backward. The slope by a point's output is its tile's, plus own times the point's scale.
func scatterGo(lines []vector, points []point, outputs, tiles []vector, own *vector, scales []float32) {
	for i, p := range points {
		for channel, output := range &outputs[i] {
			if output > 0 {
				for _, line := range p.lines {
					lines[line][channel] += tiles[p.tile][channel] + scales[i]*own[channel]
				}
			}
		}
	}
}
