package match

import (
	"cmp"
	"maps"
	"slices"

	"gomokubot/game"
)

// Opening is how a game's first stones are placed.
type Opening string

// Free puts no limit on them. An empty Opening means it too.
const Free Opening = "free"

// openings holds the turns of each opening but Free, which has none.
var openings = map[Opening][]Turn{
	Center: centerTurns,
	Swap2:  swap2Turns,
}

// Openings lists the openings, Free first.
func Openings() []Opening { return append([]Opening{Free}, slices.Sorted(maps.Keys(openings))...) }

// Choices lists the verbs that any opening offers in place of a stone.
func Choices() (verbs []Verb) {
	for _, turns := range openings {
		for _, turn := range turns {
			verbs = append(verbs, turn.Choices...)
		}
	}
	slices.Sort(verbs)
	return slices.Compact(verbs)
}

// picksSides reports whether the players learn their colors only in the course of the opening.
func (o Opening) picksSides() bool {
	return slices.ContainsFunc(openings[o], func(t Turn) bool { return t.Step != "" })
}

// Step names a turn before the colors are settled. Until then, the player who began holds black's seat.
type Step string

// Turn is what a match asks of its Actor, and a row in an opening's table. The zero Turn asks for any move.
type Turn struct {
	// Step is empty for an ordinary move, and by is the seat that acts in a Step.
	Step Step
	by   game.Color
	// Until is the number of stones on the board once the player has placed all that they may.
	Until int
	// Choices are asked for in place of stones. Taking a color settles the sides; any other leads to the next row.
	Choices []Verb
	// zone, if set, holds the points open to an ordinary move. Outside refuses the others.
	zone    func(game.Game, game.Point) bool
	Outside Refusal
}

// Points returns the legal points in the turn's zone, or nil if it has no zone.
func (t Turn) Points(g game.Game) []game.Point {
	if t.zone == nil {
		return nil
	}
	return slices.DeleteFunc(g.Legal(), func(p game.Point) bool { return !t.zone(g, p) })
}

// Turn returns what the match asks for next.
func (m Match) Turn() Turn {
	if _, ahead := m.splitOpening(); len(ahead) > 0 {
		return ahead[0]
	}
	return Turn{}
}

// splitOpening returns the rows that are done, and those from the current one on.
// Ordinary moves are found by the number of stones, so an undo needs no bookkeeping.
func (m Match) splitOpening() (done, ahead []Turn) {
	turns := openings[m.Opening]
	for i, turn := range turns {
		if turn.Step == m.Step && (m.Step != "" || m.Game.Len() < turn.Until) {
			return turns[:i], turns[i:]
		}
	}
	return turns, nil
}

// Actor returns the seat whose turn it is. In an opening it may place either color.
func (m Match) Actor() game.Color { return cmp.Or(m.Turn().by, m.Game.Turn()) }

// SidesOpen reports whether the opening has yet to decide who plays which color.
func (m Match) SidesOpen() bool {
	return m.Step != "" || m.Phase == Challenged && m.Opening.picksSides()
}

// Chooser returns the side whose player settled the colors in the opening, or game.None if nobody has.
func (m Match) Chooser() game.Color {
	turns := openings[m.Opening]
	for i, turn := range turns {
		if turn.Choices == nil || turns[i-1].Until != m.Floor || m.SidesOpen() { // stones come before any choice
			continue
		}
		if m.Swapped {
			return turn.by.Opponent()
		}
		return turn.by
	}
	return game.None
}

// hasPlaced reports whether a side's player has put a stone of either color on the board.
func (m Match) hasPlaced(side game.Color) bool {
	seat, inOpening := side, m.Floor
	if m.Swapped {
		seat = side.Opponent()
	}
	if m.Step != "" {
		inOpening = m.Game.Len()
	}
	before := 0
	for _, turn := range openings[m.Opening] {
		if turn.Step == "" || turn.Choices != nil {
			continue
		}
		if turn.by == seat && inOpening > before {
			return true
		}
		before = turn.Until
	}
	return m.UndoLength(side) > 0
}

func (m *Match) begin() {
	m.Phase = Playing
	if m.Opening.picksSides() && m.Game.Len() == 0 {
		m.Step = openings[m.Opening][0].Step
	}
}

// nextStep moves on to the next row. No undo reaches the stones placed before it.
func (m *Match) nextStep() {
	_, ahead := m.splitOpening()
	m.Step, m.Floor = ahead[1].Step, m.Game.Len()
}

func (m *Match) choose(d Deed) error {
	switch color := d.Verb.Takes(); {
	case !slices.Contains(m.Turn().Choices, d.Verb):
		return Stale
	case color == game.None:
		m.nextStep()
	case color == d.By:
		m.Step = ""
	default:
		m.swapSeats()
		m.Step, m.Latest.By, m.Swapped = "", color, true
	}
	m.setGame(m.Game)
	return nil
}
