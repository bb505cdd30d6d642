package network

import (
	"math"
	"unsafe"

	"gomokubot/ai/internal/board"
)

// These are the network's arithmetic in plain Go. The AVX2 kernels give the same numbers.

// words views a vector as four channels to a word.
func (v *vector) words() *[Channels / 4]uint64 { return (*[Channels / 4]uint64)(unsafe.Pointer(v)) }

const signs = 0x8000800080008000

// positive returns four channels, with zero for the negative ones. It takes them with their sign bits flipped:
// then none is negative, so the carries between them cancel as long as each result fits.
func positive(flipped uint64) uint64 { return flipped & (flipped&signs - flipped&signs>>15) }

func (v *vector) addPositive(point *vector) {
	for i, word := range point.words() {
		v.words()[i] += positive(word ^ signs)
	}
}

// advanceGo makes a stone's changes to the step's tiles, and lists them in the step. It leaves the grid as it is.
func advanceGo(next *step, g *grid, t *Tables, changes []board.Change) {
	stone := g.spots[changes[0].Point()]
	for i, word := range g.points[stone.point].words() {
		next.tiles[stone.tile].words()[i] -= positive(word ^ signs)
	}
	for n, c := range changes[1:] {
		listed, at := change{c.Place, g.kinds[c.Place], t.catalog.kinds[c.Class]}, g.spots[c.Point()]
		next.changes[n] = listed
		tile, from, to := next.tiles[at.tile].words(), t.lines[listed.from].words(), t.lines[listed.to].words()
		for i, word := range g.points[at.point].words() {
			was := word ^ signs
			tile[i] += positive(was-(from[i]^signs)+(to[i]^signs)) - positive(was)
		}
	}
}

// applyGo makes changes to the grid.
func applyGo(g *grid, lines []vector, changes []change) {
	for _, c := range changes {
		g.replace(lines, c.place, c.from, c.to)
	}
}

// revertGo takes them back.
func revertGo(g *grid, lines []vector, changes []change) {
	for _, c := range changes {
		g.replace(lines, c.place, c.to, c.from)
	}
}

func (g *grid) replace(lines []vector, place uint16, was, now Kind) {
	g.kinds[place] = now
	point, from, to := g.points[g.spots[place/4].point].words(), lines[was].words(), lines[now].words()
	for i := range point {
		point[i] = (point[i] ^ signs - (from[i] ^ signs) + (to[i] ^ signs)) ^ signs
	}
}

// poolGo sums the tiles, and then what each region has above the crowd. No sum may be negative or overflow.
func poolGo(inputs *[Inputs]int16, t *tiles, across int, crowd *vector) {
	// kept clears the bits that a shift of four channels at once brings in from the next.
	const kept = 0xFFFF >> overlapBits * 0x0001000100010001
	for i, threshold := range crowd.words() {
		var points, regions uint64
		for tile := range across * across {
			points += t[tile].words()[i]
		}
		for row := range across - 1 {
			for tile := row * across; tile < (row+1)*across-1; tile++ {
				region := t[tile].words()[i] + t[tile+1].words()[i] + t[tile+across].words()[i] + t[tile+across+1].words()[i]
				regions += positive(region^signs-threshold) >> overlapBits & kept
			}
		}
		(*vector)(inputs[:]).words()[i], (*vector)(inputs[Channels:]).words()[i] = points, regions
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

// weighGo sums the positive units times their weights.
func weighGo(units, weights *[2]layer) (sum int32) {
	for i := range 2 * Hidden {
		sum += int32(max(units[i/Hidden][i%Hidden], 0)) * int32(weights[i/Hidden][i%Hidden])
	}
	return sum
}

// rateGo sets each move's worth, from its point's positive channels and how much each is wanted.
func rateGo(worth []int32, g *grid, moves []board.Pos, wanted *vector) {
	for i, move := range moves {
		var sum int32
		for channel, x := range &g.points[g.spots[move].point] {
			sum += int32(x&^(x>>15)) * int32(wanted[channel])
		}
		worth[i] = sum >> worthBits
	}
}
