package match

import "gomokubot/game"

// Swap has one player place three stones, and the other pick a side.
const Swap Opening = "swap"

var swapTable = table{turns: []Turn{
	{Step: PlaceThree, by: game.Black, Until: 3},
	{Step: LastChoice, by: game.White, Choices: []Verb{TakeBlack, TakeWhite}},
}}
