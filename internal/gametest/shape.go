package gametest

import (
	"slices"

	"gomokubot/game"
)

// Shape is the same for two offered fifths exactly if turning, flipping and shifting the board makes one
// position of the other. It knows nothing of mirrors or centers, so that it can judge code that does.
func Shape(four []game.Point, offer game.Point) [5]int {
	var least [5]int
	points := [5]game.Point{four[0], four[2], four[1], four[3], offer}
	for view := range 8 {
		var shape [5]int
		for i, p := range points {
			points[i] = game.Point{Col: -p.Row, Row: p.Col}
			if view == 4 {
				points[i].Col = p.Row
			}
		}
		for i, p := range points {
			shape[i] = (p.Col-points[4].Col)*100 + p.Row - points[4].Row
		}
		slices.Sort(shape[:2])
		slices.Sort(shape[2:4])
		if view == 0 || slices.Compare(shape[:], least[:]) < 0 {
			least = shape
		}
	}
	return least
}
