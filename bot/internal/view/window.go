package view

import (
	"math"
	"slices"

	"gomokubot/game"
)

// window is a rectangle of points that a pad shows. From has its lowest column and row, and To its highest.
type window struct{ From, To game.Point }

// recency is the weight of a move against the one after it.
const recency = 0.8

// stickyWindow returns the window of a game's pad. It stays where it is until a stone lands on or beyond its
// border. It then centers on the recent moves, and keeps that stone off the border. It follows from the
// moves alone, so an undo or a restart brings back the same window.
func stickyWindow(g game.Game, side int) window {
	w := windowAround(g.Center(), side, g.Size())
	var cols, rows, weight float64
	for _, p := range g.Stones() {
		cols, rows, weight = cols*recency+float64(p.Col), rows*recency+float64(p.Row), weight*recency+1
		if w.inner().has(p) {
			continue
		}
		start := func(mean float64, stone int) int {
			centered := int(math.Round(mean - float64(side-1)/2))
			return min(max(centered, stone-side+2), stone-1)
		}
		w = windowFrom(game.Point{Col: start(cols/weight, p.Col), Row: start(rows/weight, p.Row)}, side, g.Size())
	}
	return w
}

func windowAround(p game.Point, side, size int) window {
	return windowFrom(game.Point{Col: p.Col - side/2, Row: p.Row - side/2}, side, size)
}

// windowFrom returns the square with a lowest corner, moved as far as it takes to lie on the board.
func windowFrom(corner game.Point, side, size int) window {
	from := game.Point{Col: min(max(corner.Col, 0), size-side), Row: min(max(corner.Row, 0), size-side)}
	return window{from, game.Point{Col: from.Col + side - 1, Row: from.Row + side - 1}}
}

func (w window) has(p game.Point) bool {
	return w.From.Col <= p.Col && p.Col <= w.To.Col && w.From.Row <= p.Row && p.Row <= w.To.Row
}

// inner returns the window without its border.
func (w window) inner() window {
	return window{game.Point{Col: w.From.Col + 1, Row: w.From.Row + 1}, game.Point{Col: w.To.Col - 1, Row: w.To.Row - 1}}
}

// regions cuts a board into the fewest windows that fit a pad, as even as can be, in rows from the top.
func regions(size, side int) [][]window {
	count := (size + side - 1) / side
	edge := func(i int) int { return (i*size + count/2) / count }
	rows := make([][]window, count)
	for row := range count {
		for col := range count {
			rows[row] = append(rows[row], window{game.Point{Col: edge(col), Row: edge(row)}, game.Point{Col: edge(col+1) - 1, Row: edge(row+1) - 1}})
		}
	}
	slices.Reverse(rows)
	return rows
}
