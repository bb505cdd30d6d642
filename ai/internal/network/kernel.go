package network

import (
	"math"
	"unsafe"

	"gomokubot/ai/internal/board"
)

// These are the network's arithmetic in plain Go. The AVX2 kernels give the same numbers.

// words views a vector as four channels to a word.
func (v *vector) words() *[Channels / 4]uint64 { return (*[Channels / 4]uint64)(unsafe.Pointer(v)) }

// updateGo applies the changes to the points, and keeps pooled the sum of their positive channels.
// It works on four channels at once. With their sign bits flipped none is negative, so the
// carries between them cancel as long as each result fits.
func updateGo(pooled *vector, points *grid, lines []vector, changes []change) {
	const signs = 0x8000800080008000
	positive := func(flipped uint64) uint64 { return flipped & (flipped&signs - flipped&signs>>15) }
	sums := pooled.words()
	for _, c := range changes {
		point, from, to := points[slot(c.point)].words(), lines[c.from].words(), lines[c.to].words()
		for i := range point {
			was := point[i] ^ signs
			now := was - (from[i] ^ signs) + (to[i] ^ signs)
			point[i] = now ^ signs
			sums[i] += positive(now) - positive(was)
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
