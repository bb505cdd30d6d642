package network

import (
	"math"

	"gomokubot/ai/internal/board"
)

// These are the network's arithmetic in plain Go. The AVX2 kernels give the same numbers, overflow included.

// updateGo applies the changes to the points, and keeps pooled the sum of their positive channels.
func updateGo(pooled *vector, points *grid, lines []vector, changes []change) {
	for _, c := range changes {
		point, from, to := &points[slot(c.point)], &lines[c.from], &lines[c.to]
		for i, was := range point {
			now := was - from[i] + to[i]
			point[i] = now
			pooled[i] += now&^(now>>15) - was&^(was>>15)
		}
	}
}

// multiplyGo computes a layer from the positive inputs, two to each block of weights.
func multiplyGo(out, bias *layer, weights []block, in []int16) {
	var sums [Hidden]int32
	for i := range weights {
		first, second := int32(max(in[2*i], 0)), int32(max(in[2*i+1], 0))
		for unit, pair := range &weights[i] {
			sums[unit] += first*int32(pair[0]) + second*int32(pair[1])
		}
	}
	for unit, sum := range &sums {
		out[unit] = int16(min(max(sum>>weightBits+int32(bias[unit]), math.MinInt16), math.MaxInt16))
	}
}

// rateGo sets each move's worth, from its point's positive channels and how much each is wanted.
func rateGo(worth []int32, points *grid, moves []board.Pos, wanted *vector) {
	for i, move := range moves {
		var sum int32
		for channel, x := range &points[slot(move)] {
			sum += int32(x&^(x>>15)) * int32(wanted[channel])
		}
		worth[i] = sum >> worthBits
	}
}
