// Package pattern says what a stone on a point would make: a Shape along each
// line, and a Threat from the four lines together. Its tables are derived from
// the rule's definition of a win, so split shapes and edges need no special cases.
package pattern

import (
	"math/bits"

	"gomokubot/game"
)

// Side indexes the engine's tables.
type Side uint8

// The sides.
const (
	Black Side = iota
	White
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

func (s Side) color() game.Color { return game.Black + game.Color(s) }

// Shape is what a stone makes along one line. Each is defined by the best shape
// that one more stone can turn it into.
type Shape uint8

// The shapes, weakest first, except for Foul.
const (
	Dead        Shape = iota // no five can pass through the point
	One                      // can become a Two
	OpenOne                  // can become an open two
	Two                      // can become a Three
	OpenTwo                  // can become an open three in one or two ways: X..X
	WideTwo                  // in three ways: X.X
	WidestTwo                // in four ways: XX
	Three                    // can become a Four
	OpenThree                // can become an OpenFour in one way
	StrongThree              // in two ways
	Four                     // a point completes five, but one stone can stop it
	OpenFour                 // two points complete five, and no one stone stops both
	Five                     // wins
	Foul                     // renju's black only: an overline, or two fours on the line

	// Shapes is the number of shapes.
	Shapes = int(Foul) + 1
)

// IsOpenThree reports whether one more stone can make an open four.
func (s Shape) IsOpenThree() bool { return s == OpenThree || s == StrongThree }

// Reach is how far along a line a stone can matter: four points for a five, and
// one more to see whether it is too long, or blocked.
const Reach = 5

// window is the 11 points of a line around a stone, a bit each, as one side sees them.
type window struct {
	own, free uint16
	// blocks are the opponent's stones, under caro and caro6: to other rules they are walls.
	blocks uint16
}

// classifier finds the shapes of one side under one rule.
type classifier struct {
	longLinesWin, fouls, endsBlock bool
	known                          map[window]Shape
}

func newClassifier(rule game.Rule, side Side) *classifier {
	return &classifier{
		longLinesWin: rule.LongLinesWin(side.color()),
		fouls:        FoulsOf(rule, side) == AllFouls,
		endsBlock:    rule.EndsBlock(),
		known:        map[window]Shape{},
	}
}

func (c *classifier) shape(w window) Shape {
	s, ok := c.known[w]
	if !ok {
		s = c.derive(w)
		c.known[w] = s
	}
	return s
}

func (c *classifier) derive(w window) Shape {
	above, below := bits.TrailingZeros16(^(w.own >> Reach)), bits.LeadingZeros16(^(w.own << (16 - Reach)))
	length, ends := above+below, uint16(1<<Reach<<above|1<<Reach>>(below+1))
	switch {
	case length == 5 && w.blocks&ends == ends:
		return Dead
	case length == 5 || length > 5 && c.longLinesWin:
		return Five
	case length > 5 && c.fouls:
		return Foul
	case length > 5:
		return Dead
	}

	var ways [Shapes]int
	for rest := w.free; rest != 0; rest &= rest - 1 {
		point := rest & -rest
		ways[c.shape(window{w.own | point, w.free &^ point, w.blocks})]++
	}
	toOpenThree := ways[OpenThree] + ways[StrongThree]
	switch {
	case ways[Five] >= 2 && c.fouls && length != 4:
		return Foul
	case ways[Five] >= 2 && (!c.endsBlock || !c.canBeStopped(w)):
		return OpenFour
	case ways[Five] > 0:
		return Four
	case ways[OpenFour] > 0:
		return OpenThree + Shape(min(ways[OpenFour]-1, 1))
	case ways[Four] > 0:
		return Three
	case toOpenThree > 0:
		return OpenTwo + Shape(min(max(toOpenThree-2, 0), 2))
	case ways[Three] > 0:
		return Two
	case ways[OpenTwo]+ways[WideTwo]+ways[WidestTwo] > 0:
		return OpenOne
	case ways[Two] > 0:
		return One
	default:
		return Dead
	}
}

// canBeStopped reports whether one block leaves no point that completes five, as
// it does on the left of .XXXX.O by closing the other five's second end.
func (c *classifier) canBeStopped(w window) bool {
	for rest := w.free; rest != 0; rest &= rest - 1 {
		point := rest & -rest
		if c.shape(window{w.own, w.free &^ point, w.blocks | point}) < Four {
			return true
		}
	}
	return false
}
