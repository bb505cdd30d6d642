// Package train fits the network's weights to positions, by gradient descent.
package train

import (
	"slices"
	"sync"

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
	census network.Census

	side      pattern.Side
	set       uint8
	strongest [2]pattern.Threat

	value    float32
	hasValue bool
	// best is the place of the best move, or -1.
	best int16
}

// point holds the places of its four lines in the syllabus, and its tile.
type point struct {
	lines [4]uint16
	tile  uint16
}

// across is network.TilesAcross for the default size, which all positions have.
const across = 5

// syllabus lists every kind of line that the rules of a fit have.
type syllabus struct {
	// lines holds the features of each, one rule after another.
	lines [][2][]int
	rules map[game.Rule]section
}

type section struct {
	catalog *network.Catalog
	first   uint16
}

func newSyllabus(rules []game.Rule) *syllabus {
	s := &syllabus{rules: map[game.Rule]section{}}
	for _, rule := range rules {
		catalog := network.NewCatalog(eval.Default(rule))
		s.rules[rule], s.lines = section{catalog, uint16(len(s.lines))}, append(s.lines, catalog.Features...)
	}
	return s
}

// Group collects positions that are shuffled and learned together. Its memory serves one group after another.
type Group struct {
	syllabus *syllabus
	samples  []sample
	points   []point
	orders   []int16
}

// Len returns the number of positions.
func (g *Group) Len() int { return len(g.samples) }

// Clear empties the group.
func (g *Group) Clear() { g.samples, g.points, g.orders = g.samples[:0], g.points[:0], g.orders[:0] }

// tileOf holds network.TileOf for every point of the board.
var tileOf = sync.OnceValue(func() *[board.Cells]uint16 {
	var tiles [board.Cells]uint16
	for p := range board.Points(game.DefaultSize) {
		tiles[p] = uint16(network.TileOf(p.Point(), game.DefaultSize))
	}
	return &tiles
})

// Add takes in a position of one of the fit's rules, from a board of the default size with the shipped linear weights.
func (g *Group) Add(b *board.Board, l Lesson) {
	s := sample{
		side: b.Turn(), set: uint8(eval.SetIndex(b.Rule(), b.Turn())),
		value: l.Value, hasValue: l.HasValue, best: int16(slices.Index(l.Moves, l.Best)),
	}
	if len(l.Moves) < 2 || s.best < 0 {
		s.best, l.Moves = -1, nil
	}
	if !s.hasValue && s.best < 0 {
		return
	}
	var linear int
	linear, s.strongest[eval.Own], s.strongest[eval.Opponent] = b.Survey()
	s.odds = float32(linear) / eval.Scale
	s.census.Take(b, linear)

	rule, tiles, firstPoint, firstOrder := g.syllabus.rules[b.Rule()], tileOf(), len(g.points), len(g.orders)
	list := func(p board.Pos, kinds [4]network.Kind) {
		listed := point{tile: tiles[p]}
		for direction, kind := range kinds {
			listed.lines[direction] = rule.first + uint16(kind)
		}
		g.points = append(g.points, listed)
	}
	var isMove [board.Cells]bool
	for _, move := range l.Moves {
		g.orders, isMove[move] = append(g.orders, int16(b.Order(move))), true
		list(move, rule.catalog.Kinds(b, move))
	}
	for p := range board.Points(game.DefaultSize) {
		if b.IsEmpty(p) && !isMove[p] {
			if kinds := rule.catalog.Kinds(b, p); kinds != [4]network.Kind{} {
				list(p, kinds)
			}
		}
	}
	s.points, s.orders = g.points[firstPoint:], g.orders[firstOrder:]
	g.samples = append(g.samples, s)
}
