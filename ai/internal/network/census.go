package network

import (
	"unsafe"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

const (
	// CensusUnit is what an input of 1 is in a Census.
	CensusUnit = layerUnit
	// mostCounted points with a threat make an input of 1, and more add nothing.
	mostCountedBits = 3
	mostCounted     = 1 << mostCountedBits
	// mostTold is the score that makes an input of 2, beyond which a lead adds nothing.
	mostTold = CensusUnit
)

// Census is what the board itself knows, as inputs: black's Width and then white's. A side's are its linear value,
// its count of each threat but pattern.Nothing, and its points' value if it were to move, with both signs. A layer takes a negative input as zero.
type Census [Channels]int16

// Take fills the census. linear is the board's Evaluate.
func (c *Census) Take(b *board.Board, linear int) {
	const eachWord = 0x0001000100010001
	words := (*vector)(c).words()
	for i, counts := range (*[Channels / 4]uint64)(unsafe.Pointer(b.Counts())) {
		words[i] = (counts - positive(counts^signs-mostCounted*eachWord)) << (layerBits - mostCountedBits)
	}
	told := func(score int) int16 { return int16(2 * min(max(score, -mostTold), mostTold)) }
	own, opponent := int(b.Turn())*Width, int(b.Turn().Other())*Width
	c[own], c[opponent] = told(linear), -told(linear)
	for side := pattern.Black; side <= pattern.White; side++ {
		points := told(b.PointsValue(side))
		c[int(side)*Width+pattern.Threats], c[int(side)*Width+pattern.Threats+1] = points, -points
	}
}
