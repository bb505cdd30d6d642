package game

// Foul is a kind of move that a rule forbids. Renju forbids black all of them, and omok both sides a DoubleThree.
type Foul uint8

// A move that is several of these is named by the first.
const (
	NoFoul Foul = iota
	Overline
	DoubleFour
	DoubleThree
)

// String names the foul in English.
func (f Foul) String() string {
	return [...]string{"no foul", "overline", "double four", "double three"}[f]
}

// foul judges a stone of c on the empty point p. It leaves the board as it found it.
func (r Rule) foul(b *board, p Point, c Color) Foul {
	if !r.Restricts(c) {
		return NoFoul
	}
	return judge{b, r, c}.foul(p)
}

// judge finds the fouls of a side that its rule restricts, and that needs exactly five.
type judge struct {
	*board
	rule Rule
	side Color
}

func (j judge) foul(p Point) Foul {
	if !j.isCrowded(p) || j.makesFive(p) {
		return NoFoul
	}
	j.set(p, j.side)
	defer j.set(p, None)

	fours := 0
	var withoutFour []Point
	for _, direction := range directions {
		if j.rule == Renju && j.runThrough(p, direction, j.side).length > five {
			return Overline
		}
		n := j.fours(p, direction)
		fours += n
		if n == 0 && len(j.straightFourPoints(p, direction)) > 0 {
			withoutFour = append(withoutFour, direction)
		}
	}
	if j.rule == Renju && fours >= 2 {
		return DoubleFour
	}
	if len(withoutFour) < 2 { // spares the recursion for nearly every point
		return NoFoul
	}
	threes := 0
	for _, direction := range withoutFour {
		if j.isOpenThree(p, direction) {
			threes++
		}
	}
	if threes >= 2 {
		return DoubleThree
	}
	return NoFoul
}

// isCrowded rules out most points cheaply: any foul takes two stones within
// reach on each of two lines, or four on one.
func (j judge) isCrowded(p Point) bool {
	pairs := 0
	for _, d := range directions {
		stones := 0
		for i := 1 - five; i < five; i++ {
			if j.holds(Point{p.Col + i*d.Col, p.Row + i*d.Row}, j.side) {
				stones++
			}
		}
		pairs += stones / 2
	}
	return pairs >= 2
}

// makesFive reports whether a stone on p makes exactly five in some direction.
func (j judge) makesFive(p Point) bool {
	for _, direction := range directions {
		if j.runThrough(p, direction, j.side).length == five {
			return true
		}
	}
	return false
}

// fivePoints counts the points that would turn the line through p into exactly five.
func (j judge) fivePoints(r run) int {
	n := 0
	for _, end := range [2]Point{r.before(), r.after()} {
		if j.holds(end, None) && j.runThrough(end, r.direction, j.side).length == five {
			n++
		}
	}
	return n
}

// fours counts the fours that the stone on p is part of along one line.
func (j judge) fours(p, direction Point) int {
	r := j.runThrough(p, direction, j.side)
	n := j.fivePoints(r)
	if r.length == 4 {
		return min(n, 1) // a straight four has two ends but is one four
	}
	return n
}

// straightFourPoints lists the points that turn the line through the
// stone on p into four in a row that can become five at either end.
func (j judge) straightFourPoints(p, direction Point) []Point {
	var points []Point
	r := j.runThrough(p, direction, j.side)
	for _, end := range [2]Point{r.before(), r.after()} {
		if !j.holds(end, None) {
			continue
		}
		j.set(end, j.side)
		if longer := j.runThrough(end, direction, j.side); longer.length == 4 && j.fivePoints(longer) == 2 {
			points = append(points, end)
		}
		j.set(end, None)
	}
	return points
}

// isOpenThree is the recursive part of the rule: a three counts only if its side
// may really extend it to a straight four, by a move that does not end the game.
func (j judge) isOpenThree(p, direction Point) bool {
	for _, extension := range j.straightFourPoints(p, direction) {
		if !j.makesFive(extension) && j.foul(extension) == NoFoul {
			return true
		}
	}
	return false
}
