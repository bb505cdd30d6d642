package game

// Foul is a kind of move that renju forbids to black.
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

// foul judges a black stone on the empty point p. It leaves the board as it found it.
func (b *board) foul(p Point) Foul {
	if !b.isCrowded(p) || b.makesFive(p) {
		return NoFoul
	}
	b.set(p, Black)
	defer b.set(p, None)

	fours := 0
	var withoutFour []Point
	for _, direction := range directions {
		if b.runThrough(p, direction, Black).length > five {
			return Overline
		}
		n := b.fours(p, direction)
		fours += n
		if n == 0 && len(b.straightFourPoints(p, direction)) > 0 {
			withoutFour = append(withoutFour, direction)
		}
	}
	if fours >= 2 {
		return DoubleFour
	}
	if len(withoutFour) < 2 { // spares the recursion for nearly every point
		return NoFoul
	}
	threes := 0
	for _, direction := range withoutFour {
		if b.isOpenThree(p, direction) {
			threes++
		}
	}
	if threes >= 2 {
		return DoubleThree
	}
	return NoFoul
}

// isCrowded rules out most points cheaply: any foul takes two black stones within
// reach on each of two lines, or four on one.
func (b *board) isCrowded(p Point) bool {
	pairs := 0
	for _, d := range directions {
		stones := 0
		for i := 1 - five; i < five; i++ {
			if b.holds(Point{p.Col + i*d.Col, p.Row + i*d.Row}, Black) {
				stones++
			}
		}
		pairs += stones / 2
	}
	return pairs >= 2
}

// makesFive reports whether black on p has exactly five in some direction.
func (b *board) makesFive(p Point) bool {
	for _, direction := range directions {
		if b.runThrough(p, direction, Black).length == five {
			return true
		}
	}
	return false
}

// fivePoints counts the points that would turn the line through p into exactly five.
func (b *board) fivePoints(r run) int {
	n := 0
	for _, end := range [2]Point{r.before(), r.after()} {
		if b.holds(end, None) && b.runThrough(end, r.direction, Black).length == five {
			n++
		}
	}
	return n
}

// fours counts the fours that the black stone on p is part of along one line.
func (b *board) fours(p, direction Point) int {
	r := b.runThrough(p, direction, Black)
	n := b.fivePoints(r)
	if r.length == 4 {
		return min(n, 1) // a straight four has two ends but is one four
	}
	return n
}

// straightFourPoints lists the points that turn the line through the black
// stone on p into four in a row that can become five at either end.
func (b *board) straightFourPoints(p, direction Point) []Point {
	var points []Point
	r := b.runThrough(p, direction, Black)
	for _, end := range [2]Point{r.before(), r.after()} {
		if !b.holds(end, None) {
			continue
		}
		b.set(end, Black)
		if longer := b.runThrough(end, direction, Black); longer.length == 4 && b.fivePoints(longer) == 2 {
			points = append(points, end)
		}
		b.set(end, None)
	}
	return points
}

// isOpenThree is the recursive part of the rule: a three counts only if black
// may really extend it to a straight four, by a move that does not end the game.
func (b *board) isOpenThree(p, direction Point) bool {
	for _, extension := range b.straightFourPoints(p, direction) {
		if !b.makesFive(extension) && b.foul(extension) == NoFoul {
			return true
		}
	}
	return false
}
