package board

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"

	"gomokubot/ai/internal/pattern"
)

// The lists below are appended to a slice with room for MaxPoints. They hold
// empty points, of which the caller still has to check IsLegal.

const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
	// never is a threat that no point has.
	never = pattern.Threat(pattern.Threats)
)

// Find returns a point on which a side would make exactly this threat. There must be one.
func (b *Board) Find(side pattern.Side, t pattern.Threat) Pos {
	const first = margin * stride
	return Pos(first + bytes.IndexByte(b.threats[side&1][first:], uint8(t)))
}

// AppendThreats lists the points on which a side would make at least a threat.
func (b *Board) AppendThreats(moves []Pos, side pattern.Side, least pattern.Threat) []Pos {
	if side == pattern.Black {
		return b.appendEither(moves, least, never)
	}
	return b.appendEither(moves, never, least)
}

// AppendCandidates lists the points that build or hinder something.
func (b *Board) AppendCandidates(moves []Pos) []Pos {
	return b.appendEither(moves, pattern.MakesTwo, pattern.MakesTwo)
}

// appendEither tests eight points at a time: adding 128 less the threshold to
// each byte sets its top bit just where the threat is strong enough.
func (b *Board) appendEither(moves []Pos, black, white pattern.Threat) []Pos {
	addBlack, addWhite := uint64(0x80-black)*eachByte, uint64(0x80-white)*eachByte
	for row := margin*stride + margin; row < (margin+b.size)*stride; row += stride {
		for at := row; at < row+b.size; at += 8 {
			blacks := binary.LittleEndian.Uint64(b.threats[0][at:])
			whites := binary.LittleEndian.Uint64(b.threats[1][at:])
			for found := ((blacks + addBlack) | (whites + addWhite)) & topBits; found != 0; found &= found - 1 {
				moves = append(moves, Pos(at+bits.TrailingZeros64(found)/8))
			}
		}
	}
	return moves
}

// AppendOthers lists the empty points that AppendCandidates leaves out.
func (b *Board) AppendOthers(moves []Pos) []Pos {
	for p := Pos(margin * stride); int(p) < (margin+b.size)*stride; p++ {
		if b.IsEmpty(p) && max(b.Threat(pattern.Black, p), b.Threat(pattern.White, p)) < pattern.MakesTwo {
			moves = append(moves, p)
		}
	}
	return moves
}

// AppendThreatsInLine is AppendThreats for the points that build on the side's stone on p.
func (b *Board) AppendThreatsInLine(moves []Pos, side pattern.Side, least pattern.Threat, p Pos) []Pos {
	for direction := range 4 {
		if b.Code(side, p).Shape(direction) < pattern.Two {
			continue
		}
		for n := -4; n <= 4; n++ {
			if q := p.Step(direction, n); b.Threat(side, q) >= least && b.Code(side, q).Shape(direction) >= pattern.Three {
				moves = append(moves, q)
			}
		}
	}
	return moves
}

// Rank sorts moves by Order, the best first. Equal moves keep their places.
func (b *Board) Rank(moves []Pos) {
	slices.SortStableFunc(moves, func(p, q Pos) int { return cmp.Compare(b.Order(q), b.Order(p)) })
}

// KeepLegal removes the moves that are forbidden to the side to move.
func (b *Board) KeepLegal(moves []Pos) []Pos {
	return slices.DeleteFunc(moves, func(p Pos) bool { return !b.IsLegal(p) })
}

// Choices returns the legal moves. If some make five or stop one, they are the
// only ones, and forced is set unless there are two blocks to choose between.
func (b *Board) Choices() (moves []Pos, forced bool) {
	if fives := b.AppendThreats(nil, b.Turn(), pattern.MakesFive); len(fives) > 0 {
		return fives, true
	}
	if blocks, _ := b.AppendBlocks(nil); len(blocks) > 0 {
		return blocks, len(blocks) == 1
	}
	// A side that has lost still stops one of the fives.
	if fives := b.KeepLegal(b.AppendThreats(nil, b.Turn().Other(), pattern.MakesFive)); len(fives) > 0 {
		return fives, true
	}
	return b.KeepLegal(b.AppendOthers(b.AppendCandidates(nil))), false
}
