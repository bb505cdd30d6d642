// Package network is a small neural network that corrects the linear weights'
// estimate of a position and their order of its moves.
//
// It works in five steps:
//
//  1. Points. Each empty point sums a vector for each of its four lines and keeps what is above a
//     threshold, so that a channel fires where the right lines cross. A stone changes only the points on its own lines.
//  2. Regions. The points are summed in tiles of three by three. Each square of four tiles is a region,
//     which keeps what is above another threshold, so that a channel fires where such points lie close together.
//  3. Value. The sums over all points and over all regions, and the board's own Census, feed two hidden layers, which give the value.
//  4. Doubt. The same layers say how far a search is likely to move that value, down and up.
//  5. Moves. The first of them says which channels make a good move now.
package network

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"math"
	"unsafe"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

const (
	// Width is the channels in which one side sees a point. The assembly takes it, and Hidden, as fixed.
	Width = 16
	// Channels holds the views of both sides.
	Channels = 2 * Width
	// Inputs holds the sum over the points, that over the regions, and the Census.
	Inputs = 3 * Channels
	// Hidden is the size of each hidden layer.
	Hidden = 32

	// Threshold is taken from a point's sum, so that a point far from every stone
	// is silent and the same weights serve boards of every size.
	Threshold = 0.25
	// Pooling scales the sum over the board to about the size of one point's channels.
	Pooling     = 1.0 / (1 << poolingBits)
	poolingBits = 3
	// Overlap scales a region, since a point is in up to four.
	Overlap     = 1.0 / (1 << overlapBits)
	overlapBits = 2

	sets = len(eval.Weights{})
)

// Weights are the network as it is trained. Channels here have the side to move's
// half first, and outputs are logarithms of odds.
type Weights struct {
	// Features are summed to a line's vector: see Catalog.
	Features [features][Width]float32
	// Heads are by eval.SetIndex, so each of renju's sides has its own.
	Heads [sets]Head
}

// Head is all that follows the points.
type Head struct {
	// Crowd is each channel's threshold in a region. One below zero counts as zero, so that an empty region is silent.
	Crowd  [Channels]float32
	Hidden [Hidden][Inputs]float32
	// Best, by each side's strongest threat, biases the first hidden layer.
	Best       [2][pattern.Threats][Hidden]float32
	Second     [Hidden][Hidden]float32
	SecondBias [Hidden]float32
	// Value weighs the units of the first layer, and then those of the second.
	Value [2 * Hidden]float32
	// Doubt and DoubtBias do the same for the logarithms of the doubts, Down and Up.
	Doubt     [2][2 * Hidden]float32
	DoubtBias [2]float32
	// Move and MoveBias turn the first layer into the worth of each channel to a move.
	Move     [Hidden][Channels]float32
	MoveBias [Channels]float32
}

// A doubt is by how much a search is expected to fall short of the value, or to exceed it.
const (
	Down = iota
	Up
)

// All returns every weight, in the order of the fields.
func (w *Weights) All() []float32 {
	return unsafe.Slice(&w.Features[0][0], unsafe.Sizeof(*w)/unsafe.Sizeof(float32(0)))
}

const (
	// fileUnit is what a weight of 1 is stored as.
	fileUnit = 4096
	// MaxWeight is the largest that the file can hold.
	MaxWeight = math.MaxInt16 / float32(fileUnit)
)

// Encode returns All as little-endian 16-bit numbers.
func (w *Weights) Encode() (file []byte) {
	for _, weight := range w.All() {
		file = binary.LittleEndian.AppendUint16(file, uint16(quantize(weight, fileUnit)))
	}
	return file
}

// Decode is the inverse of Encode.
func Decode(file []byte) (*Weights, error) {
	w := new(Weights)
	all := w.All()
	if len(file) != 2*len(all) {
		return nil, fmt.Errorf("a network of this shape has %d bytes, not %d: make it again with `gomoku-bot tune network`", 2*len(all), len(file))
	}
	for i := range all {
		all[i] = float32(int16(binary.LittleEndian.Uint16(file[2*i:]))) / fileUnit
	}
	return w, nil
}

func quantize(x, unit float32) int16 {
	return int16(min(max(math.Round(float64(x*unit)), -math.MaxInt16), math.MaxInt16))
}

// These files are made by `gomoku-bot tune network`.
var (
	//go:embed network.bin
	generalFile []byte
	// Omok has its own, since the general network has not seen a game in which both sides can be trapped on a forbidden point.
	//
	//go:embed omok.bin
	omokFile []byte
)

// Shipped returns a new copy of the weights for a rule.
func Shipped(rule game.Rule) *Weights {
	file := generalFile
	if rule == game.Omok {
		file = omokFile
	}
	weights, err := Decode(file)
	if err != nil {
		panic(err) // the file is part of the binary
	}
	return weights
}
