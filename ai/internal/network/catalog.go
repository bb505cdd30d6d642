package network

import (
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
)

const (
	// sight is how far each way a side sees the stones of a line one by one.
	sight = 4
	// halves counts what it can see one way: up to sight points, each empty or its own.
	halves = 1<<(sight+1) - 1
	// views counts what it can see both ways, mirror images once.
	views = halves * (halves + 1) / 2
	pairs = pattern.Shapes * pattern.Shapes

	features = 2*views + sets*pairs
)

// Kind numbers the lines that the network can tell apart. Kind 0 has no stone in sight.
type Kind uint16

// Catalog sorts a rule's lines into kinds. To one side, a kind has these features: the
// side's view, its opponent's, their pair of shapes, and under renju that pair again for
// its color. Rules share features, and the pair of shapes covers a view that training seldom sees.
type Catalog struct {
	lines pattern.Lines
	// kinds is by pattern.Lines.Class.
	kinds [pattern.Classes]Kind
	// Features lists, by kind and side, the rows of Weights.Features to add up.
	Features [][2][]int
}

// NewCatalog looks at one line of every class.
func NewCatalog(tables *eval.Tables) *Catalog {
	c := &Catalog{lines: tables.Lines, Features: make([][2][]int, 1)}
	type look struct{ view, shape int }
	known := map[[2]look]Kind{}
	for line := range c.lines.Examples() {
		var looks [2]look
		stones := 0
		for side := pattern.Black; side <= pattern.White; side++ {
			view, own := viewOf(side, line)
			looks[side], stones = look{view, int(c.lines.Shapes(line) >> (4 * side) & 15)}, stones+own
		}
		if stones > 0 && known[looks] == 0 {
			var rows [2][]int
			for side := pattern.Black; side <= pattern.White; side++ {
				own, opponent := looks[side], looks[side.Other()]
				pair := 2*views + own.shape*pattern.Shapes + opponent.shape
				rows[side] = []int{own.view, views + opponent.view, pair}
				if set := eval.SetIndex(tables.Rule, side); set > 0 {
					rows[side] = append(rows[side], pair+set*pairs)
				}
			}
			known[looks], c.Features = Kind(len(c.Features)), append(c.Features, rows)
		}
		c.kinds[c.lines.Class(line)] = known[looks]
	}
	return c
}

// viewOf numbers what a side sees from the middle of a line, up to the first obstacle each way.
func viewOf(side pattern.Side, line uint64) (view, stones int) {
	var seen [2]int
	for i, sign := range [2]int{-1, 1} {
		half := 1
		for n := 1; n <= sight; n++ {
			cell := pattern.Cell(line >> (2 * (pattern.Reach + sign*n)) & 3)
			if cell != pattern.Empty && cell != side.Stone() {
				break
			}
			if half <<= 1; cell == side.Stone() {
				half, stones = half|1, stones+1
			}
		}
		seen[i] = half - 1
	}
	low, high := min(seen[0], seen[1]), max(seen[0], seen[1])
	return high*(high+1)/2 + low, stones
}

// Kinds returns the kinds of the four lines through an empty point.
func (c *Catalog) Kinds(b *board.Board, p board.Pos) (kinds [4]Kind) {
	for direction, line := range b.Windows(p) {
		kinds[direction] = c.kinds[c.lines.Class(line)]
	}
	return kinds
}
