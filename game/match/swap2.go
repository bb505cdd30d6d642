package match

import "gomokubot/game"

// Swap2 has one player set up a position and the other pick a side in it, so that it pays to make it even.
const Swap2 Opening = "swap2"

// The steps of Swap2.
const (
	PlaceThree  Step = "place-three"
	FirstChoice Step = "first-choice"
	PlaceTwo    Step = "place-two"
	LastChoice  Step = "last-choice"
)

var swap2Table = table{turns: []Turn{
	{Step: PlaceThree, by: game.Black, Until: 3},
	{Step: FirstChoice, by: game.White, Until: 5, Choices: []Verb{TakeBlack, TakeWhite, AddTwo}},
	{Step: PlaceTwo, by: game.White, Until: 5},
	{Step: LastChoice, by: game.Black, Choices: []Verb{TakeBlack, TakeWhite}},
}}

// IsChoice reports whether the step asks for a color, not a stone.
//
// Deprecated: Use Match.Turn, whose Choices serve every opening.
func (s Step) IsChoice() bool { return s == FirstChoice || s == LastChoice }
