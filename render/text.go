package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gomokubot/game"
)

// Text returns the board in ASCII for a fixed-width font, two columns a point,
// without a trailing newline. X is black, O is white, a dot is empty and # is
// forbidden to black. The last move is in parentheses and the rest of the
// winning line in square brackets.
//
// A Ghost shows as [?], a Mistake between question marks, and a Better
// move as !!!, or between two of them if it has a number. A point has room for one digit, so a Line counts from 1 to 9 and goes
// on as x and o. The stones of Threats stand between asterisks, and the rows of
// a single frame between bars, where no other mark does. An Opening's zone is +, its closed points
// are -, and its offers x. A Tally has digits, and + for ten or more. Branches are + too. A marked
// point is ^, and a marked stone B or W. The other options have no effect.
func Text(g game.Game, options Options) string {
	return withCoordinates(textRows(newPosition(g, options)))
}

func withCoordinates(rows [][]byte) string {
	var letters strings.Builder
	letters.WriteString("  ")
	for col := range len(rows) {
		letters.WriteString(" " + columnLabel(col))
	}

	lines := []string{letters.String()}
	for row, points := range slices.Backward(rows) {
		lines = append(lines, fmt.Sprintf("%2s%s", rowLabel(row), bytes.TrimRight(points, " ")))
	}
	return strings.Join(append(lines, letters.String()), "\n")
}

// textRows returns the rows from the bottom up. Each point has a gap on either
// side, which it shares with its neighbor and which holds its marks.
func textRows(g position) [][]byte {
	rows := make([][]byte, g.Size())
	for row := range rows {
		rows[row] = []byte(strings.Repeat(" .", g.Size()) + " ")
	}
	around := func(p game.Point) (left, symbol, right *byte) {
		cell := rows[p.Row][2*p.Col:]
		return &cell[0], &cell[1], &cell[2]
	}

	for i := 0; g.opening != nil && i < g.Size()*g.Size(); i++ {
		p := game.Point{Col: i % g.Size(), Row: i / g.Size()}
		_, symbol, _ := around(p)
		*symbol = openingSymbol(g.opening, p)
	}
	for _, p := range g.stones {
		_, symbol, _ := around(p)
		*symbol = 'X'
		if g.At(p) == game.White {
			*symbol = 'O'
		}
	}
	for _, p := range g.forbidden {
		_, symbol, _ := around(p)
		*symbol = '#'
	}
	for _, p := range g.branches {
		_, symbol, _ := around(p)
		*symbol = '+'
	}
	for _, p := range g.marks {
		_, symbol, _ := around(p)
		*symbol = markSymbols[g.At(p)]
	}
	if len(g.frames) == 1 {
		for frame, row := g.frames[0], g.frames[0].From.Row; row <= frame.To.Row; row++ {
			rows[row][2*frame.From.Col], rows[row][2*frame.To.Col+2] = '|', '|'
		}
	}
	for _, l := range g.loops {
		for _, p := range l.points {
			if left, _, right := around(p); g.At(p) != game.None {
				*left, *right = '*', '*'
			}
		}
	}
	for _, p := range g.winning {
		left, _, right := around(p)
		bracket(left, '[')
		bracket(right, ']')
	}
	if p, ok := g.Last(); ok && p != game.Pass {
		left, _, right := around(p)
		*left, *right = '(', ')'
	}
	for _, stone := range g.line {
		_, symbol, _ := around(stone.Point)
		*symbol = plannedSymbol(stone)
	}
	for _, votes := range g.tally {
		_, symbol, _ := around(votes.Point)
		*symbol = votes.symbol()
	}
	if g.better != nil {
		left, symbol, right := around(*g.better)
		*left, *right = '!', '!'
		if !g.isPlanned(*g.better) {
			*symbol = '!'
		}
	}
	if g.mistake != nil {
		left, _, right := around(*g.mistake)
		*left, *right = '?', '?'
	}
	if g.ghost != nil {
		left, symbol, right := around(*g.ghost)
		*left, *symbol, *right = '[', '?', ']'
	}
	return rows
}

func plannedSymbol(stone plannedStone) byte {
	switch {
	case stone.number < len(digits):
		return digits[stone.number]
	case stone.side == game.Black:
		return 'x'
	default:
		return 'o'
	}
}

// bracket fills a gap with mark, or joins two stones that both claim the gap.
func bracket(gap *byte, mark byte) {
	if *gap == '[' || *gap == ']' {
		mark = '='
	}
	*gap = mark
}
