package network

import (
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// What 1 is in each kind of whole number. A finer pointUnit would overflow the sum over a large, busy board.
const (
	pointBits  = 7
	pointUnit  = 1 << pointBits
	layerBits  = pointBits + poolingBits
	layerUnit  = 1 << layerBits
	weightBits = 10
	weightUnit = 1 << weightBits
	// worthBits is the shift from a point's channels times their worth to eval.OrderScale, which is 1 << 3.
	worthBits = pointBits + layerBits - 3
)

// vector holds black's channels and then white's.
type vector [Channels]int16

// layer is a group of outputs, and block the weights into it from two inputs, output by output.
type (
	layer [Hidden]int16
	block [Hidden][2]int16
)

// Tables are the weights in whole numbers, ready for one rule. They are read-only.
type Tables struct {
	// heads come first, to be aligned.
	heads [2]head
	// silent is a point with no lines.
	silent  vector
	catalog Catalog
	// lines holds the sum of each kind's features.
	lines []vector
}

// head is the rest of the network for one side to move, with its channels in a vector's order.
type head struct {
	hidden [Inputs / 2]block
	second [Hidden / 2]block
	move   [Hidden / 2]block
	// bias is by the strongest threats of the side and of its opponent.
	bias                 [pattern.Threats][pattern.Threats]layer
	secondBias, moveBias layer
	value                [2]layer
	doubts               [2][2]layer
	crowd                vector
	// doubtBias is in the units of weigh's result.
	doubtBias [2]int32
	_         [56]byte // keeps the next head aligned
}

var defaults = eval.PerRule(func(rule game.Rule) *Tables { return Compile(eval.Default(rule), Shipped(rule)) })

// Default returns the tables of the shipped weights. Each rule's are built on first use.
func Default(rule game.Rule) *Tables { return defaults(rule) }

// Compile rounds the weights for the rule of the linear tables.
func Compile(linear *eval.Tables, w *Weights) *Tables {
	t := &Tables{catalog: *NewCatalog(linear)}
	t.lines = make([]vector, len(t.catalog.Features))
	for kind, sides := range t.catalog.Features {
		for channel := range Channels {
			var sum float32
			for _, feature := range sides[channel/Width] {
				sum += w.Features[feature][channel%Width]
			}
			t.lines[kind][channel] = quantize(sum, pointUnit)
		}
	}
	for channel := range t.silent {
		t.silent[channel] = -Threshold * pointUnit
	}
	for side := pattern.Black; side <= pattern.White; side++ {
		t.heads[side].compile(&w.Heads[eval.SetIndex(linear.Rule, side)], side)
	}
	return t
}

func (h *head) compile(w *Head, side pattern.Side) {
	trained := func(input int) int { return input ^ int(side)*Width }
	for unit := range Hidden {
		for input := range Inputs {
			h.hidden[input/2][unit][input%2] = quantize(w.Hidden[unit][trained(input)], weightUnit)
		}
		for input := range Hidden {
			h.second[input/2][unit][input%2] = quantize(w.Second[unit][input], weightUnit)
		}
		for channel := range Channels {
			h.move[unit/2][channel][unit%2] = quantize(w.Move[unit][trained(channel)], weightUnit)
		}
		for own := range h.bias {
			for opponent := range h.bias[own] {
				bias := w.Best[eval.Own][own][unit] + w.Best[eval.Opponent][opponent][unit]
				h.bias[own][opponent][unit] = quantize(bias, layerUnit)
			}
		}
		h.secondBias[unit] = quantize(w.SecondBias[unit], layerUnit)
	}
	h.value = readout(&w.Value)
	for way := range h.doubts {
		h.doubts[way], h.doubtBias[way] = readout(&w.Doubt[way]), int32(w.DoubtBias[way]*layerUnit*weightUnit)
	}
	for channel := range Channels {
		h.moveBias[channel] = quantize(w.MoveBias[trained(channel)], layerUnit)
		h.crowd[channel] = quantize(max(w.Crowd[trained(channel)], 0), pointUnit)
	}
}

// readout rounds the weights from both layers to one output.
func readout(weights *[2 * Hidden]float32) (rounded [2]layer) {
	for unit, weight := range weights {
		rounded[unit/Hidden][unit%Hidden] = quantize(weight, weightUnit)
	}
	return rounded
}
