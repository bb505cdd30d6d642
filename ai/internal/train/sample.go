// Package train fits the network's weights to positions, by gradient descent on one CPU.
package train

import (
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// Lesson is what a position should teach.
type Lesson struct {
	// Value is the expected result for the side to move.
	Value    float32
	HasValue bool
	// Best is the move to prefer among Moves. It is zero in a lost position, where no move is right.
	Best  board.Pos
	Moves []board.Pos
}

// sample is a position as the network sees it.
type sample struct {
	// points has the moves first, and then the other points with a stone in sight.
	points []point
	// orders and odds are the linear weights' answers, which the network corrects.
	orders []int16
	odds   float32

	side      pattern.Side
	set       uint8
	strongest [2]pattern.Threat

	value    float32
	hasValue bool
	// best is the place of the best move, or -1.
	best int16
}

// point holds the places of its four lines in Course.lines.
type point [4]uint16

// Course collects positions to learn from. The zero value is ready to use.
type Course struct {
	samples []sample
	// lines holds the features of every kind of line, one rule after another.
	lines [][2][]int
	rules map[game.Rule]section
}

type section struct {
	catalog *network.Catalog
	first   int
}

// Len returns the number of positions.
func (c *Course) Len() int { return len(c.samples) }

func (c *Course) sectionOf(rule game.Rule) section {
	if c.rules == nil {
		c.rules = map[game.Rule]section{}
	}
	s, known := c.rules[rule]
	if !known {
		s = section{network.NewCatalog(eval.Default(rule)), len(c.lines)}
		c.rules[rule], c.lines = s, append(c.lines, s.catalog.Features...)
	}
	return s
}

// Add takes in a position from a board with the shipped linear weights.
func (c *Course) Add(b *board.Board, l Lesson) {
	side := b.Turn()
	s := sample{
		odds: float32(b.Evaluate()) / eval.Scale, side: side, set: uint8(eval.SetIndex(b.Rule(), side)),
		strongest: [2]pattern.Threat{eval.Own: b.Strongest(side), eval.Opponent: b.Strongest(side.Other())},
		value:     l.Value, hasValue: l.HasValue, best: int16(slices.Index(l.Moves, l.Best)),
		orders: make([]int16, len(l.Moves)),
	}
	if len(l.Moves) < 2 {
		s.best = -1
	}
	if !s.hasValue && s.best < 0 {
		return
	}

	rule := c.sectionOf(b.Rule())
	var store [board.MaxPoints]point
	var listed [board.Cells]bool
	points := store[:0]
	list := func(kinds [4]network.Kind) {
		var p point
		for direction, kind := range kinds {
			p[direction] = uint16(rule.first + int(kind))
		}
		points = append(points, p)
	}
	for i, move := range l.Moves {
		s.orders[i], listed[move] = int16(b.Order(move)), true
		list(rule.catalog.Kinds(b, move))
	}
	for p := range board.Pos(board.Cells) {
		if b.IsEmpty(p) && !listed[p] {
			if kinds := rule.catalog.Kinds(b, p); kinds != [4]network.Kind{} {
				list(kinds)
			}
		}
	}
	s.points = slices.Clone(points)
	c.samples = append(c.samples, s)
}
