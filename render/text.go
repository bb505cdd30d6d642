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
func Text(g game.Game) string { return withCoordinates(textRows(g)) }

// TextWithGhost is like Text, and previews a move as [?]. The ghost is left out
// if its point is taken or off the board, or the game is over.
func TextWithGhost(g game.Game, ghost game.Point) string {
	rows := textRows(g)
	if isOpen(g, ghost) {
		copy(rows[ghost.Row][2*ghost.Col:], "[?]")
	}
	return withCoordinates(rows)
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
func textRows(g game.Game) [][]byte {
	rows := make([][]byte, g.Size())
	for row := range rows {
		rows[row] = []byte(strings.Repeat(" .", g.Size()) + " ")
	}
	around := func(p game.Point) (left, symbol, right *byte) {
		cell := rows[p.Row][2*p.Col:]
		return &cell[0], &cell[1], &cell[2]
	}

	for _, p := range g.Moves() {
		_, symbol, _ := around(p)
		*symbol = 'X'
		if g.At(p) == game.White {
			*symbol = 'O'
		}
	}
	for _, p := range g.Forbidden() {
		_, symbol, _ := around(p)
		*symbol = '#'
	}
	for _, p := range g.WinningLine() {
		left, _, right := around(p)
		bracket(left, '[')
		bracket(right, ']')
	}
	if p, ok := g.Last(); ok {
		left, _, right := around(p)
		*left, *right = '(', ')'
	}
	return rows
}

// bracket fills a gap with mark, or joins two stones that both claim the gap.
func bracket(gap *byte, mark byte) {
	if *gap != ' ' {
		mark = '='
	}
	*gap = mark
}
