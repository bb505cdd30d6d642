package board

import "gomokubot/ai/internal/pattern"

// LeadsOn reports whether a four on p may leave the side to move a way to go on, without playing it.
// It is false only if, after the block, no point in line with p would make a four with something besides, or two threes.
func (b *Board) LeadsOn(p Pos) bool {
	side := b.Turn()
	if b.Threat(side, p) > pattern.MakesFourPlus || b.Count(side.Other(), pattern.MakesFive) > 0 ||
		b.Count(side, pattern.MakesFourThree)+b.Count(side, pattern.MakesDoubleThree) > 0 {
		return true
	}
	for direction := range 4 {
		if shape := b.Code(side, p).Shape(direction); shape < pattern.Two || shape >= pattern.Four {
			continue
		}
		for n := -4; n <= 4; n++ {
			q := p.Step(direction, n)
			if n == 0 || b.Threat(side, q) < pattern.MakesTwo {
				continue
			}
			after := b.codeAfter(side, q, direction, -n)
			threat := b.tables.Entries[side][after].Threat(side)
			if after.Shape(direction) >= pattern.Three && (threat >= pattern.MakesFourPlus || threat == pattern.MakesDoubleThree) {
				return true
			}
		}
	}
	return false
}
