package game

import (
	"fmt"
	"strconv"
)

// Point is an intersection, counted from 0 at the bottom left: h8 is {7, 7}.
type Point struct{ Col, Row int }

// Pass is the move that places no stone. It lies on no board. A Game takes it under any
// rule and at any move, since records have it there; a match limits it in live play.
var Pass = Point{-100, -100}

const passName = "--"

// directions are the four ways that a line can run.
var directions = [4]Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}}

// step returns the point n steps from p along a direction.
func (p Point) step(direction Point, n int) Point {
	return Point{p.Col + n*direction.Col, p.Row + n*direction.Row}
}

// String returns the point's name, such as "h8", or "--" for Pass.
func (p Point) String() string {
	if p == Pass {
		return passName
	}
	if p.within(MaxSize) {
		return pointNames[p.Col][p.Row]
	}
	return p.spell()
}

func (p Point) spell() string { return string(rune('a'+p.Col)) + strconv.Itoa(p.Row+1) }

// pointNames saves allocating the hundreds that a turn needs.
var pointNames = func() (names [MaxSize][MaxSize]string) {
	for col := range MaxSize {
		for row := range MaxSize {
			names[col][row] = Point{col, row}.spell()
		}
	}
	return names
}()

// MarshalText writes the point's name.
func (p Point) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads exactly what MarshalText writes. ParsePoint reads what people type.
func (p *Point) UnmarshalText(text []byte) error {
	if string(text) == passName {
		*p = Pass
		return nil
	}
	if len(text) >= 2 {
		row, err := strconv.Atoi(string(text[1:]))
		point := Point{int(text[0]) - 'a', row - 1}
		if err == nil && point.within(MaxSize) && point.String() == string(text) {
			*p = point
			return nil
		}
	}
	return fmt.Errorf("%q is not a point", text)
}

func (p Point) within(size int) bool {
	return 0 <= p.Col && p.Col < size && 0 <= p.Row && p.Row < size
}
