// Package network is a small neural network that corrects the linear weights'
// estimate of a position and their order of its moves.
//
// Each empty point sums a vector for each of its four lines and keeps what is above
// a threshold, so that a channel fires where the right lines cross. A stone changes
// only the points on its own lines. The sum over the board feeds one hidden layer,
// which gives the value, and a vector that says which channels make a good move now.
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
	// Width is the channels in which one side sees a point, a multiple of 16.
	Width = 32
	// Channels holds the views of both sides.
	Channels = 2 * Width
	// Hidden is the size of the hidden layer, which the assembly takes as fixed.
	Hidden = 32

	// Threshold is taken from a point's sum, so that a point far from every stone
	// is silent and the same weights serve boards of every size.
	Threshold = 0.25
	// Pooling scales the sum over the board to about the size of one point's channels.
	Pooling     = 1.0 / (1 << poolingBits)
	poolingBits = 3

	sets = len(eval.Weights{})
)

// Weights are the network as it is trained. Channels here have the side to move's
// half first, and outputs are logarithms of odds.
type Weights struct {
	// Features are summed to a line's vector: see Catalog.
	Features [features][Width]float32
	Hidden   [Hidden][Channels]float32
	// Rule, by eval.SetIndex, and Best, by each side's strongest threat, bias the hidden layer.
	Rule  [sets][Hidden]float32
	Best  [2][pattern.Threats][Hidden]float32
	Value [sets][Hidden]float32
	// Move and MoveBias turn the hidden layer into the worth of each channel to a move.
	Move     [Hidden][Channels]float32
	MoveBias [Channels]float32
}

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
