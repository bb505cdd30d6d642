package board

import (
	"bytes"
	"encoding/binary"
	"math/bits"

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

// AppendThreatsInLine is AppendThreats for the lines through p, counting only
// the points where a stone on p is part of a shape that is at least as good as shape.
func (b *Board) AppendThreatsInLine(moves []Pos, side pattern.Side, least pattern.Threat, p Pos, shape pattern.Shape) []Pos {
	for direction := range 4 {
		// A line that held less when p was played cannot offer the shape now.
		if b.Code(side, p).Shape(direction) < pattern.OpenTwo {
			continue
		}
		for n := -4; n <= 4; n++ {
			if q := p.Step(direction, n); b.Threat(side, q) >= least && b.Code(side, q).Shape(direction) >= shape {
				moves = append(moves, q)
			}
		}
	}
	return moves
}
