package board

import (
	"slices"

	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// AppendDefences lists the replies to a threat that wins by force unless it is
// met: an open three, or a four-three that the block would not spoil. Every move
// left out provably loses within plies more, which lets a search's win be a proof.
// With no such threat plies is 0. Neither side may be able to make five.
func (b *Board) AppendDefences(moves []Pos) (_ []Pos, plies int) {
	side, start := b.Turn(), len(moves)
	var buffer [MaxPoints]Pos
	switch attacker := side.Other(); {
	case b.mayRunOut(side):
	case b.Count(attacker, pattern.MakesOpenFour) > 0:
		openFours := b.AppendThreats(buffer[:0], attacker, pattern.MakesOpenFour)
		moves, plies = b.appendStops(moves, openFours, pattern.MakesOpenFour, pattern.Four), 4
	case b.Count(attacker, pattern.MakesFourThree) > 0 && !b.tables.Rule.EndsBlock(): // these stops assume one block
		for _, p := range b.AppendThreats(buffer[:0], attacker, pattern.MakesFourThree) {
			if block := b.fourBlock(attacker, p); b.winsByFourThree(p, block) {
				moves, plies = b.appendFourThreeStops(moves, p, block), 6
				break
			}
		}
	}
	if plies == 0 || !b.CanMakeFour(side) {
		return moves, plies
	}
	stops := moves[start:]
	for _, four := range b.AppendThreats(buffer[:0], side, pattern.MakesFour) {
		if !slices.Contains(stops, four) {
			moves = append(moves, four)
		}
	}
	return moves, plies
}

// codeAfter returns a side's code on p once the side to move has played n steps from it.
func (b *Board) codeAfter(side pattern.Side, p Pos, direction, n int) pattern.Code {
	line := b.Window(p, direction) | uint64(b.turn.Stone())<<(2*uint(margin+n)%64)
	return b.Code(side, p).With(direction, pattern.Shape(b.tables.Lines.Shapes(line)>>(4*(side&1))&15))
}

// fourBlock returns the point that would complete the four that a side makes on p.
func (b *Board) fourBlock(side pattern.Side, p Pos) Pos {
	for direction := range 4 {
		if b.Code(side, p).Shape(direction) != pattern.Four {
			continue
		}
		for _, sign := range [2]int{-1, 1} {
			n := sign
			for b.cells[p.Step(direction, n)] == side.Stone() {
				n += sign
			}
			line := b.Window(p, direction) | uint64(side.Stone())<<(2*uint(margin+n)%64)
			if q := p.Step(direction, n); b.IsEmpty(q) && pattern.Shape(b.tables.Lines.Shapes(line)>>(4*side)&15) == pattern.Five {
				return q
			}
		}
	}
	return 0
}

// winsByFourThree reports whether the opponent's four-three on p would win if it
// were their move: the block must not make a four, and the three must be real.
func (b *Board) winsByFourThree(p, block Pos) bool {
	side := b.Turn()
	if b.Threat(side, block) >= pattern.MakesFour {
		return false
	}
	if !b.HasFouls(side.Other()) {
		return true
	}
	b.pass()
	b.Play(p)
	isReal := b.Count(side.Other(), pattern.MakesOpenFour) > 0 && (b.tables.Rule != game.Omok || !b.hasSuspectExtension(side.Other(), p))
	b.Undo()
	b.Undo()
	return isReal
}

// hasSuspectExtension reports whether a point that makes an open four of the three on p may be forbidden.
// Omok needs this since the count of open fours also holds double fours, which have other stops.
func (b *Board) hasSuspectExtension(side pattern.Side, p Pos) bool {
	for direction := range 4 {
		if !b.Code(side, p).Shape(direction).IsOpenThree() {
			continue
		}
		for n := -4; n <= 4; n++ {
			if q := p.Step(direction, n); b.Threat(side, q) == pattern.MakesFour && b.Code(side, q).Shape(direction) == pattern.OpenFour {
				return true
			}
		}
	}
	return false
}

// appendFourThreeStops lists the moves that weaken the four or the three on p,
// and those that would make the forced block a four in its turn.
func (b *Board) appendFourThreeStops(moves []Pos, p, block Pos) []Pos {
	side, start := b.Turn(), len(moves)
	attacker := side.Other()
	code := b.Code(attacker, p)
	moves = append(moves, p)
	for direction := range 4 {
		if code.Shape(direction) < pattern.OpenThree {
			continue
		}
		for n := -4; n <= 4; n++ {
			if move := p.Step(direction, n); n != 0 && b.IsEmpty(move) && b.codeAfter(attacker, p, direction, n) != code {
				moves = append(moves, move)
			}
		}
	}
	stops := moves[start:]
	for direction := range 4 {
		if b.Code(side, block).Shape(direction) < pattern.Three {
			continue
		}
		for n := -4; n <= 4; n++ {
			move := block.Step(direction, n)
			if n != 0 && b.IsEmpty(move) && b.codeAfter(side, block, direction, n).Shape(direction) >= pattern.Four &&
				!slices.Contains(stops, move) {
				moves = append(moves, move)
			}
		}
	}
	return moves
}
