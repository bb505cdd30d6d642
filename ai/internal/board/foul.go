package board

import "gomokubot/ai/internal/pattern"

// HasFouls reports whether the rule forbids the side some moves.
func (b *Board) HasFouls(side pattern.Side) bool { return b.hasFouls[side&1] }

// IsLegal reports whether the side to move may play on an empty point.
func (b *Board) IsLegal(p Pos) bool {
	if !b.HasFouls(b.turn) {
		return true
	}
	entry := b.entries[p%Cells]
	return entry.Threat(b.turn) != pattern.Forbidden && (!entry.IsSuspect(b.turn) || !b.isDoubleThree(p, b.Code(b.turn, p)))
}

// elbowRoom is how many surely legal points a side needs to be sure of its next
// three moves. It allows for those that the stones on the way take or make forbidden.
const elbowRoom = 16

// mayRunOut reports whether a side is close to having only forbidden points left.
// That draws the game, so threats against it are then no proof of a win.
func (b *Board) mayRunOut(side pattern.Side) bool {
	if !b.HasFouls(side) {
		return false
	}
	n := &b.counts[side&1] // a suspect point makes a double three or a four
	return b.empties-n[pattern.Forbidden]-n[pattern.MakesDoubleThree]-n[pattern.MakesFour] < elbowRoom
}

// hasRunOut reports whether the side to move has only forbidden points left.
func (b *Board) hasRunOut() bool {
	if !b.mayRunOut(b.turn) {
		return false
	}
	for p := range Pos(Cells) {
		if b.IsEmpty(p) && b.IsLegal(p) {
			return false
		}
	}
	return true
}

// freshCode reads a code of the side to move from the lines, for use while codes is out of date.
func (b *Board) freshCode(p Pos) (code pattern.Code) {
	for direction := range 4 {
		code = code.With(direction, pattern.Shape(b.tables.Lines.Shapes(b.Window(p, direction))>>(4*b.Turn())&15))
	}
	return code
}

// isDoubleThree is the recursive test, for a point on which the side to move makes two apparent threes.
func (b *Board) isDoubleThree(p Pos, code pattern.Code) bool {
	b.toggle(p, b.Turn().Stone())
	threes := 0
	for direction := 0; direction < 4 && threes < 2; direction++ {
		if code.Shape(direction).IsOpenThree() && (b.extendsThree(p, direction, -1) || b.extendsThree(p, direction, 1)) {
			threes++
		}
	}
	b.toggle(p, b.Turn().Stone())
	return threes >= 2
}

// extendsThree reports whether the first empty point to one side of the stone on
// p makes a straight four with it, and is a move that its side could make and play on.
func (b *Board) extendsThree(p Pos, direction, sign int) bool {
	p, _ = b.pastRun(p, direction, sign)
	if !b.IsEmpty(p) {
		return false
	}
	code := b.freshCode(p)
	entry := b.tables.Entries[b.Turn()][code]
	if threat := entry.Threat(b.turn); code.Shape(direction) != pattern.OpenFour || threat == pattern.Forbidden || threat == pattern.MakesFive {
		return false
	}
	// Under omok two fours on one line, as in X.XXX.X, have the same shape.
	_, before := b.pastRun(p, direction, -1)
	if _, after := b.pastRun(p, direction, 1); before+1+after != 4 {
		return false
	}
	return !entry.IsSuspect(b.turn) || !b.isDoubleThree(p, code)
}

// pastRun returns the first point to one side of p without a stone of the side to move, and how many lie between.
func (b *Board) pastRun(p Pos, direction, sign int) (_ Pos, stones int) {
	for p = p.Step(direction, sign); b.cells[p%Cells] == b.Turn().Stone(); p = p.Step(direction, sign) {
		stones++
	}
	return p, stones
}
