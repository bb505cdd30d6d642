package match

import "gomokubot/game"

// Soosyrv8 has white declare how many fifths black must offer, with a swap before and after.
const Soosyrv8 Opening = "soosyrv8"

var soosyrvTable = table{renju: true, turns: []Turn{
	{Step: "three", by: game.Black, Until: 1, Zone: within(1)},
	{Step: "three", by: game.Black, Until: 2, Zone: within(3)},
	{Step: "three", by: game.Black, Until: 3, Zone: within(5)},
	{Step: "fourth", by: game.White, Until: 4, Instead: []Verb{SwapColors}},
	{Step: "fourth", by: game.White, Task: Declaring},
	{Step: "offer", by: game.Black, Task: Offering, Instead: []Verb{SwapColors}},
	{Step: "keep", by: game.White, Until: 5, Task: Keeping},
	{Until: 6},
}}
