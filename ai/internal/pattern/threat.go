package pattern

import "gomokubot/game"

// Code is the shapes that a stone would make in the four directions. The low three bits of
// each come first and the top bits last, so that the common codes lie together in a table.
type Code uint16

// Shape returns the shape in one direction.
func (c Code) Shape(direction int) Shape { return Shape(c>>(3*(direction&3))&7 | c>>(9+direction&3)&8) }

// IsValid reports whether all four shapes exist.
func (c Code) IsValid() bool { return max(c.Shape(0), c.Shape(1), c.Shape(2), c.Shape(3)) <= Foul }

// With returns the code with one direction's shape replaced.
func (c Code) With(direction int, s Shape) Code {
	low, top := 3*(direction&3), 9+direction&3
	return c&^(7<<low|8<<top) | Code(s&7)<<low | Code(s&8)<<top
}

// Threat is what a stone makes on all its lines together.
type Threat uint8

// The threats, weakest first. A "plus" has an open two or a three on another line.
const (
	Nothing   Threat = iota
	Forbidden        // an overline or two fours, for renju's black
	MakesTwo         // an open two, or two closed ones
	MakesDoubleTwo
	MakesThree
	MakesThreePlus
	MakesOpenThree
	MakesOpenThreePlus
	MakesDoubleThree
	MakesFour
	MakesFourPlus
	MakesFourThree
	MakesOpenFour // or two fours: either way, one stone cannot stop it
	MakesFive

	// Threats is the number of threats.
	Threats = int(MakesFive) + 1
)

// Fouls is what a rule forbids a side.
type Fouls uint8

// Omok forbids both sides DoubleThrees, and renju forbids black AllFouls.
const (
	NoFouls Fouls = iota
	DoubleThrees
	AllFouls
)

// FoulsOf returns what the rule forbids the side.
func FoulsOf(rule game.Rule, side Side) Fouls {
	switch {
	case !rule.Restricts(side.color()):
		return NoFouls
	case rule == game.Renju:
		return AllFouls
	default:
		return DoubleThrees
	}
}

// Threat classifies a code. With fouls, a point that has two open threes is
// suspect: only the board can tell whether they are real, and so whether the
// point is forbidden. A suspect point never ranks above MakesFour, so that the
// threats above it can be relied on.
func (c Code) Threat(fouls Fouls) (threat Threat, suspect bool) {
	var n [16]int
	for direction := range 4 {
		n[c.Shape(direction)]++
	}
	fours, openThrees := n[Four]+n[OpenFour], n[OpenThree]+n[StrongThree]
	openTwos := n[OpenTwo] + n[WideTwo] + n[WidestTwo]
	supports := Threat(min(n[Three]+openTwos, 2))
	suspect = fouls != NoFouls && openThrees >= 2
	switch {
	case n[Five] > 0:
		return MakesFive, false
	case n[Foul] > 0 || fouls == AllFouls && fours >= 2:
		return Forbidden, false
	case suspect && fours > 0:
		return MakesFour, true
	case n[OpenFour] > 0 || fours >= 2:
		return MakesOpenFour, false
	case fours > 0 && openThrees > 0:
		return MakesFourThree, false
	case fours > 0:
		return MakesFour + min(supports, 1), false
	case openThrees >= 2:
		return MakesDoubleThree, suspect
	case openThrees > 0:
		return MakesOpenThree + min(supports, 1), false
	case n[Three] > 0:
		return MakesThree + supports - 1, false
	case openTwos >= 2:
		return MakesDoubleTwo, false
	case openTwos > 0 || n[Two] >= 2:
		return MakesTwo, false
	default:
		return Nothing, false
	}
}
