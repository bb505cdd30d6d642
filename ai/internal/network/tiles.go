package network

import "gomokubot/game"

const (
	// MaxTiles is how many tiles the largest board has.
	MaxTiles  = maxAcross * maxAcross
	maxAcross = game.MaxSize/6*2 + 1
)

// TilesAcross returns how many tiles a board has each way. They are about
// three points wide, and their number is odd so that they lie symmetrically.
func TilesAcross(size int) int { return size/6*2 + 1 }

// TileOf numbers a point's tile, row by row.
func TileOf(p game.Point, size int) int {
	across := TilesAcross(size)
	place := func(line int) int { return (2*line + 1) * across / (2 * size) }
	return place(p.Row)*across + place(p.Col)
}
