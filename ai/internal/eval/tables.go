package eval

import (
	"math"
	"sync"

	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// Entry is all that the engine knows about one side's code on a point. It is
// eight bytes, so that one load serves a whole update.
type Entry struct {
	Values Values
	// Order is indexed by the side to move.
	Order   [2]int8
	Threat  pattern.Threat
	Suspect bool
}

// Values is a value with black to move, plus 65,536 times the one with white to move, so that one addition serves both.
type Values int32

// Split returns the two values, each of which must fit in 16 bits.
func (v Values) Split() (black, white int32) {
	black = int32(int16(v))
	return black, (int32(v) - black) >> 16
}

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
		code, entry := pattern.Code(i), &t.Entries[side][i]
		if !code.IsValid() {
			continue
		}
		entry.Threat, entry.Suspect = code.Threat(pattern.FoulsOf(t.Rule, side))
		features = AppendFeatures(features[:0], code, entry.Threat)
		for mover, set := range sets {
			whose := mover ^ int(side)
			var value, order float32
			for _, f := range features {
				value += set.Point[whose][f]
				order += set.Move[whose][f]
			}
			entry.Values += Values(round(value)) << (16 * mover)
			entry.Order[mover] = int8(min(max(round(order), math.MinInt8), math.MaxInt8))
		}
	}
}

func round(x float32) int16 { return int16(math.Round(float64(x))) }

func roundAll(to []int16, from []float32) {
	for i, x := range from {
		to[i] = round(x)
	}
}
