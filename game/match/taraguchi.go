package match

import "gomokubot/game"

// Taraguchi10 allows a swap after each of renju's first five stones, unless black offers ten fifths.
const Taraguchi10 Opening = "taraguchi10"

// On a smaller board the fifth stone's zone would be all of it.
var taraguchiTable = table{renju: true, minSize: 11, turns: []Turn{
	{Step: "first", by: game.Black, Until: 1, Zone: within(1)},
	{Step: "second", by: game.White, Until: 2, Zone: within(3), Instead: []Verb{SwapColors}},
	{Step: "third", by: game.Black, Until: 3, Zone: within(5), Instead: []Verb{SwapColors}},
	{Step: "fourth", by: game.White, Until: 4, Zone: within(7), Instead: []Verb{SwapColors}},
	{Step: "fifth", by: game.Black, Until: 5, Zone: within(9), Instead: []Verb{SwapColors, OfferTen}},
	{Step: "sixth", by: game.White, Until: 6, Instead: []Verb{SwapColors}, settles: true},
	// OfferTen leads here.
	{Step: "offer", by: game.Black, Task: Offering},
	{Step: "keep", by: game.White, Until: 5, Task: Keeping},
	{Until: 6},
}}
