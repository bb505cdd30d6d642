package eval

import (
	"math"
	"sync"

	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// Tables are a rule's shapes and weights, ready to look up. They are read-only.
type Tables struct {
	Rule    game.Rule
	Lines   pattern.Lines
	Entries [2][1 << 16]Entry
	// The rest are a Set's fields of the same names, by the side to move.
	Count [2][2][16][MostCounted + 1]int16
	Best  [2][16][16]int16
	Near  [2][2][Distances]int16
}

// PerRule returns a lookup of what build makes for each rule, which it calls once, on first use.
func PerRule[T any](build func(game.Rule) T) func(game.Rule) T {
	built := map[game.Rule]func() T{}
	for _, rule := range game.Rules() {
		built[rule] = sync.OnceValue(func() T { return build(rule) })
	}
	return func(rule game.Rule) T { return built[rule]() }
}

var defaults = PerRule(func(rule game.Rule) *Tables { return Compile(rule, shipped()) })

// Default returns the tables of the shipped weights. Each rule's megabyte is built on first use.
func Default(rule game.Rule) *Tables { return defaults(rule) }

// Compile sums the weights of every code's features.
func Compile(rule game.Rule, weights *Weights) *Tables {
	t := &Tables{Rule: rule, Lines: *pattern.NewLines(rule)}
	sets := [2]*Set{&weights[SetIndex(rule, pattern.Black)], &weights[SetIndex(rule, pattern.White)]}
	for side := pattern.Black; side <= pattern.White; side++ {
		t.compileEntries(side, sets)
		set := sets[side]
		for whose := range 2 {
			for threat := range pattern.Threats {
				roundAll(t.Count[side][whose][threat][:], set.Count[whose][threat][:])
			}
			roundAll(t.Near[side][whose][:], set.Near[whose][:])
		}
		for threat := range pattern.Threats {
			roundAll(t.Best[side][threat][:], set.Best[threat][:])
		}
	}
	return t
}

func (t *Tables) compileEntries(side pattern.Side, sets [2]*Set) {
	var features []int
	for i := range t.Entries[side] {
		code := pattern.Code(i)
		if !code.IsValid() {
			continue
		}
		threat, suspect := code.Threat(pattern.FoulsOf(t.Rule, side))
		features = AppendFeatures(features[:0], code, threat)
		var values [2]int16
		var orders [2]int8
		for mover, set := range sets {
			whose := mover ^ int(side)
			var value, order float32
			for _, f := range features {
				value += set.Point[whose][f]
				order += set.Move[whose][f]
			}
			values[mover], orders[mover] = round(value), int8(min(max(round(order), math.MinInt8), math.MaxInt8))
		}
		t.Entries[side][code] = newEntry(side, threat, suspect, values, orders)
	}
}

func round(x float32) int16 { return int16(math.Round(float64(x))) }

func roundAll(to []int16, from []float32) {
	for i, x := range from {
		to[i] = round(x)
	}
}
