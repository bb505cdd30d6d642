package game

import "slices"

// Threat is the stones of a four or of an open three, from one end of their line to the other.
//
// A four wins with one more stone. An open three becomes, with one more legal
// stone, four in a row that no single stone stops. Either may have a gap.
type Threat []Point

// IsFour tells a four from an open three. Where long lines win, a four can have more than four stones.
func (t Threat) IsFour() bool { return len(t) >= five-1 }

func (t Threat) holds(other Threat) bool {
	return !slices.ContainsFunc(other, func(p Point) bool { return !slices.Contains(t, p) })
}

// Threats lists a side's fours and then its open threes, whichever side is to
// move, but none that is part of another. A finished game has none.
func (g Game) Threats(c Color) []Threat {
	if g.over || c == None {
		return nil
	}
	var found []Threat
	for p := range points(g.board.size) {
		if !g.board.holds(p, None) {
			continue
		}
		for _, direction := range directions {
			r := g.board.runThrough(p, direction, c)
			if r.length >= five && g.rule.wins(&g.board, r, c) || r.length == five-1 && g.makesStraightFour(p, r, c) {
				found = append(found, slices.DeleteFunc(r.points(), func(stone Point) bool { return stone == p }))
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Threat) int { return len(b) - len(a) })
	var threats []Threat
	for _, t := range found {
		if !slices.ContainsFunc(threats, func(longer Threat) bool { return longer.holds(t) }) {
			threats = append(threats, t)
		}
	}
	return threats
}

// makesStraightFour reports whether c may play p without ending the game, and then
// wins at one end of the run whichever the opponent takes. It leaves the board as it found it.
func (g *Game) makesStraightFour(p Point, r run, c Color) bool {
	b := &g.board
	if !b.holds(r.before(), None) || !b.holds(r.after(), None) {
		return false
	}
	winsAlong := func(at, direction Point) bool { return g.rule.wins(b, b.runThrough(at, direction, c), c) }
	winsDespite := func(at, block Point) bool {
		b.set(block, c.Opponent())
		defer b.set(block, None)
		return winsAlong(at, r.direction)
	}
	if slices.ContainsFunc(directions[:], func(direction Point) bool { return winsAlong(p, direction) }) ||
		g.rule.foul(b, p, c) != NoFoul {
		return false
	}
	b.set(p, c)
	defer b.set(p, None)
	return winsDespite(r.before(), r.after()) && winsDespite(r.after(), r.before())
}
