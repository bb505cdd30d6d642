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

// table is all that an opening consists of.
type table struct {
	// renju is set if it needs that rule, and minSize if it needs more than the smallest board.
	renju   bool
	minSize int
	turns   []Turn
}

// openings holds the table of each opening but Free, which has none.
var openings = map[Opening]table{
	Center: centerTable, Pro: proTable, LongPro: longProTable, Swap: swapTable, Swap2: swap2Table,
	Taraguchi10: taraguchiTable, Soosyrv8: soosyrvTable,
}

// Allows reports whether the opening can be played under a rule.
func (o Opening) Allows(rule game.Rule) bool { return !openings[o].renju || rule == game.Renju }

// MinSize returns the size of the smallest board on which the opening can be played.
func (o Opening) MinSize() int { return max(openings[o].minSize, game.MinSize) }

// Check refuses a game whose rule or size does not suit the opening.
func (o Opening) Check(g game.Game) error {
	switch {
	case !o.Allows(g.Rule()):
		return NeedsRenju
	case g.Size() < openings[o].minSize:
		return NeedsRoom
	}
	return nil
}

// Dictated returns how many moves, from the first, the opening does not leave to a free choice. The center alone does not count.
func (o Opening) Dictated() (moves int) {
	for _, turn := range openings[o].turns {
		if turn.Zone.Side > 1 || turn.Task == Keeping {
			moves = max(moves, turn.Until)
		}
	}
	return moves
}

// Openings lists the openings, Free first.
func Openings() []Opening { return append([]Opening{Free}, slices.Sorted(maps.Keys(openings))...) }

// Choices lists the verbs that any opening offers in place of a stone.
func Choices() []Verb { return slices.Clone(choices) }

var choices = func() []Verb {
	verbs := []Verb{Declare}
	for _, table := range openings {
		for _, turn := range table.turns {
			verbs = slices.Concat(verbs, turn.Choices, turn.Instead)
		}
	}
	slices.Sort(verbs)
	return slices.Compact(verbs)
}()

// picksSides reports whether the players learn their colors only in the course of the opening.
func (o Opening) picksSides() bool {
	return slices.ContainsFunc(openings[o].turns, func(t Turn) bool { return t.Step != "" })
}

// Step names what one player does at a stretch, before the opening has settled the colors and the stones.
// The player who began holds black's seat until the seats are swapped.
type Step string

// Task is what a Turn without Choices asks for.
type Task uint8

// The tasks. All but Declaring are done with a Move.
const (
	// Placing puts a stone on the board.
	Placing Task = iota
	// Declaring says with Declare how many fifths black is to offer.
	Declaring
	// Offering adds a point to Match.Fifths, until there are as many as Match.Declared.
	Offering
	// Keeping makes one of those the fifth stone.
	Keeping
)

// Turn is what a match asks of its Actor, and a row in an opening's table. The zero Turn asks for any move.
type Turn struct {
	// Step is empty for an ordinary move, and by is the seat that acts in a Step. Rows may share one.
	Step Step
	by   game.Color
	Task Task
	// Until is the number of stones on the board once the player has placed all that they may.
	Until int
	// Choices are asked for in place of stones. Taking a color settles the sides; any other leads to the next row.
	Choices []Verb
	// Instead lists what the player may do in place of the Task. To begin the Task is to decline them.
	Instead []Verb
	// settles is set if the steps end with this row, whose move is an ordinary one.
	settles bool
	Zone    Zone

	// Outside refuses a point outside the Zone. Match.Turn fills it in, and the fifths.
	Outside Refusal
	fifths  []game.Point
}

// TakesPoint reports whether the turn is done with a Move.
func (t Turn) TakesPoint() bool { return t.Choices == nil && t.Task != Declaring }

// Points returns the legal points that a Move may name, or nil if the opening rules out none.
func (t Turn) Points(g game.Game) []game.Point {
	if t.Zone == (Zone{}) && len(t.fifths) == 0 {
		return nil
	}
	return slices.DeleteFunc(g.Legal(), func(p game.Point) bool { return t.check(g, p) != nil })
}

// check refuses a point that the opening rules out.
func (t Turn) check(g game.Game, p game.Point) error {
	switch offered := slices.Contains(t.fifths, p); {
	case !t.Zone.holds(g, p):
		return t.Outside
	case t.Task == Keeping && !offered:
		return NotOffered
	case t.Task != Offering:
		return nil
	case offered:
		return OfferedTwice
	}
	if _, found := Twin(g, t.fifths, p); found {
		return Symmetrical
	}
	return nil
}

// Turn returns what the match asks for next.
func (m Match) Turn() Turn {
	_, ahead := m.splitOpening()
	if len(ahead) == 0 {
		return Turn{}
	}
	turn := ahead[0]
	turn.Outside, turn.fifths = turn.Zone.refusal(), m.OpenFifths()
	if m.JustSwapped() || len(m.Fifths) > 0 {
		turn.Instead = nil
	}
	return turn
}

// InOpening reports whether the opening has anything left to ask for.
func (m Match) InOpening() bool {
	_, ahead := m.splitOpening()
	return len(ahead) > 0
}

// splitOpening returns the rows that are done, and those from the current one on.
// Within a step, or outside all, the row is found by the number of stones, so an undo needs no bookkeeping.
func (m Match) splitOpening() (done, ahead []Turn) {
	turns := openings[m.Opening].turns
	for i, turn := range turns {
		if turn.Step == m.Step && (turn.Until == 0 || m.Game.Len() < turn.Until) {
			return turns[:i], turns[i:]
		}
	}
	return turns, nil
}

// Actor returns the seat whose turn it is. In an opening it may place either color.
func (m Match) Actor() game.Color { return cmp.Or(m.Turn().by, m.Game.Turn()) }

// SidesOpen reports whether the opening has steps left. Until they are done, a seat may place either color, or change hands.
func (m Match) SidesOpen() bool {
	return m.Step != "" || m.Phase == Challenged && m.Opening.picksSides()
}

// Chooser returns the side whose player settled the colors in the opening, or game.None if nobody has.
func (m Match) Chooser() game.Color {
	turns := openings[m.Opening].turns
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
	if m.Opening.HasSwaps() {
		return m.hasActed(side)
	}
	seat, inOpening := side, m.Floor
	if m.Swapped {
		seat = side.Opponent()
	}
	if m.Step != "" {
		inOpening = m.Game.Len()
	}
	before := 0
	for _, turn := range openings[m.Opening].turns {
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
		m.Step = openings[m.Opening].turns[0].Step
	}
}

// sharesClock reports whether an action stays within a step. All that a player can take back
// without consent shares one clock, or they could stall for ever.
func (m Match) sharesClock(next Match, verb Verb) bool {
	return m.Step != "" && verb != SwapColors && (next.Step == m.Step || verb == OfferTen || verb == Undo)
}

// nextStep moves on to the next row. No undo reaches the stones placed before it.
func (m *Match) nextStep() {
	_, ahead := m.splitOpening()
	m.Step, m.Floor = ahead[1].Step, m.Game.Len()
}

// placed moves on after a stone of a row.
func (m *Match) placed(row Turn, next []Turn) {
	switch {
	case row.Step == "" || m.Game.Len() < row.Until:
	case row.settles:
		m.Step = ""
	case next[0].Step != row.Step:
		m.Step, m.Floor = next[0].Step, m.Game.Len()
	}
}

// choose carries out one of Choices.
func (m *Match) choose(d Deed, count int) (err error) {
	switch color := d.Verb.Takes(); {
	case d.Verb == SwapColors:
		err = m.swapColors()
	case d.Verb == OfferTen:
		err = m.offerTen()
	case d.Verb == Declare:
		err = m.declare(count)
	case !slices.Contains(m.Turn().Choices, d.Verb):
		err = Stale
	case color == game.None:
		m.nextStep()
	case color == d.By:
		m.Step = ""
	default:
		m.swapSeats()
		m.Step, m.Latest.By, m.Swapped = "", color, true
	}
	m.setGame(m.Game)
	return err
}

// play puts a stone on the board, or offers a fifth, if the opening and the rules allow it.
func (m *Match) play(p game.Point) error {
	_, ahead := m.splitOpening()
	turn := m.Turn()
	next, err := m.Game.Play(p)
	if err := cmp.Or(err, turn.check(m.Game, p)); err != nil {
		return err
	}
	if turn.Task == Offering {
		m.offerFifth(p)
		return nil
	}
	m.setGame(next)
	if len(ahead) > 0 {
		m.placed(turn, ahead[1:])
	}
	return nil
}
