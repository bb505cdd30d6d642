package game

// The sizes that a board can have.
const (
	MinSize     = 9
	DefaultSize = 15
	MaxSize     = 20
)

const five = 5

// board holds the stones. It is an array so that copying a Game copies it.
type board struct {
	size  int
	cells [MaxSize * MaxSize]Color
}

// holds reports whether p is on the board and has c on it.
func (b *board) holds(p Point, c Color) bool {
	return p.within(b.size) && b.cells[p.Row*MaxSize+p.Col] == c
}

func (b *board) set(p Point, c Color) { b.cells[p.Row*MaxSize+p.Col] = c }

// run is an unbroken line of one color.
type run struct {
	first, direction Point
	length           int
}

// runThrough returns the line that a stone of c on p is, or would be, part of.
func (b *board) runThrough(p, direction Point, c Color) run {
	r := run{first: p, direction: direction, length: 1}
	for b.holds(r.before(), c) {
		r.first = r.before()
		r.length++
	}
	for b.holds(r.after(), c) {
		r.length++
	}
	return r
}

// isBlocked reports whether the opponent's stones stand at both ends of c's line.
func (b *board) isBlocked(r run, c Color) bool {
	return b.holds(r.before(), c.Opponent()) && b.holds(r.after(), c.Opponent())
}

func (r run) before() Point { return r.first.step(r.direction, -1) }
func (r run) after() Point  { return r.first.step(r.direction, r.length) }

func (r run) points() []Point {
	points := make([]Point, r.length)
	for i := range points {
		points[i] = r.first.step(r.direction, i)
	}
	return points
}
