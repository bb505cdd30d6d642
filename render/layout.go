package render

import (
	"image"
	"strconv"

	"gomokubot/game"
)

// Lengths in pixels. Every board size makes a picture of the same side, so
// that all share one bare board and the same legible coordinates.
const (
	pictureSide = 864
	labelMargin = 52 // the band on each side that holds the coordinates
)

// layout places the points of one board size in the picture.
type layout struct {
	size   int
	cell   int // from one line to the next
	origin int // from the picture's top or left to the first line
}

func newLayout(size int) layout {
	cell := (pictureSide - 2*labelMargin) / size
	return layout{size: size, cell: cell, origin: (pictureSide - cell*(size-1)) / 2}
}

// center returns where the lines through p cross.
func (l layout) center(p game.Point) image.Point {
	return image.Pt(l.origin+p.Col*l.cell, l.origin+(l.size-1-p.Row)*l.cell)
}

// surroundings returns an area that holds a stone with its shadow, halo, plaque, loop and half of a link.
func (l layout) surroundings(p game.Point) image.Rectangle {
	at := l.center(p)
	return image.Rectangle{at, at}.Inset(-l.cell*2/3 - 1)
}

// starPoints returns the points that carry a dot: four near the corners, the
// middle if the board has one, and on the largest such boards the sides too.
func (l layout) starPoints() []game.Point {
	near := 3
	if l.size < 12 {
		near = 2
	}
	far, middle := l.size-1-near, l.size/2
	stars := []game.Point{{Col: near, Row: near}, {Col: near, Row: far}, {Col: far, Row: near}, {Col: far, Row: far}}
	if l.size%2 == 0 {
		return stars
	}
	stars = append(stars, game.Point{Col: middle, Row: middle})
	if l.size >= 17 {
		for _, side := range []int{near, far} {
			stars = append(stars, game.Point{Col: middle, Row: side}, game.Point{Col: side, Row: middle})
		}
	}
	return stars
}

func columnLabel(col int) string { return string(rune('a' + col)) }

func rowLabel(row int) string { return strconv.Itoa(row + 1) }

// Grid tells where the points of a board lie in its picture, for finding the one
// under a click. The top left point is x0 from the left and y0 from the top, and
// its neighbors are step away. All three are fractions of the picture's width,
// so they hold with a Graph too. They are zero for a size that no board has.
func Grid(size int) (x0, y0, step float64) {
	if size < game.MinSize || size > game.MaxSize {
		return 0, 0, 0
	}
	l := newLayout(size)
	origin := float64(l.origin) / pictureSide
	return origin, origin, float64(l.cell) / pictureSide
}
