package board

import (
	"math/bits"

	"gomokubot/ai/internal/pattern"
)

// lowBits has the low bit of each cell in a packed line.
const lowBits = 0x5555555555555555

// Stones remembers a board's rows, to tell later where they have changed.
type Stones struct {
	rows [stride]uint64
	size int
}

// NoStones returns the Stones of the board as it was before its first move.
func (b *Board) NoStones() Stones {
	s := Stones{size: b.size}
	for y := range s.rows {
		row := b.lines[0][y]
		s.rows[y] = row & (row >> 1) & lowBits * uint64(pattern.Wall)
	}
	return s
}

// Fits reports whether the stones are from a board of b's size.
func (s *Stones) Fits(b *Board) bool { return s.size == b.size }

// Follow takes on the stones of a board that it Fits, and lists the points that differed.
func (s *Stones) Follow(b *Board, changed []Pos) []Pos {
	var differing uint32
	for y := uint(margin); y < uint(margin+b.size); y++ {
		differs := s.rows[y%stride] ^ b.lines[0][y%stride]
		differing |= uint32((differs|-differs)>>63) << (y % stride)
	}
	for ; differing != 0; differing &= differing - 1 {
		y := bits.TrailingZeros32(differing) % stride
		differs := s.rows[y] ^ b.lines[0][y]
		s.rows[y] ^= differs
		for differs = (differs | differs>>1) & lowBits; differs != 0; differs &= differs - 1 {
			changed = append(changed, Pos(y*stride+bits.TrailingZeros64(differs)/2))
		}
	}
	return changed
}
