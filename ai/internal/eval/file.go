package eval

import (
	_ "embed"
	"encoding/json"
	"math"
	"regexp"
	"sync"
)

// shippedFile is made by `gomoku-bot tune weights`.
//
//go:embed weights.json
var shippedFile []byte

var shipped = sync.OnceValue(func() *Weights {
	weights := new(Weights)
	if err := json.Unmarshal(shippedFile, weights); err != nil {
		panic(err) // the file is part of the binary
	}
	return weights
})

// All returns every weight of the set, always in the same order.
func (s *Set) All() (all []*float32) {
	add := func(weights []float32) {
		for i := range weights {
			all = append(all, &weights[i])
		}
	}
	for whose := range 2 {
		add(s.Point[whose][:])
		add(s.Move[whose][:])
		add(s.Near[whose][:])
		for threat := range s.Count[whose] {
			add(s.Count[whose][threat][1:])
		}
	}
	for threat := range s.Best {
		add(s.Best[threat][:])
	}
	return all
}

var fieldStart = regexp.MustCompile(`\{?"\w+":`)

// Encode returns the weights as JSON, to two decimals and a field to a line.
func (w Weights) Encode() ([]byte, error) {
	for i := range w {
		for _, weight := range w[i].All() {
			*weight = float32(math.Round(float64(*weight)*100)/100 + 0) // adding zero drops the sign of -0
		}
	}
	data, err := json.Marshal(w)
	return append(fieldStart.ReplaceAll(data, []byte("\n$0")), '\n'), err
}
