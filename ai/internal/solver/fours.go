// Package solver proves wins by continuous fours (VCF) and by continuous threats
// (VCT). It may miss a win, but one that it reports holds against every defence.
package solver

import (
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// MaxFours is the longest run of fours that Fours follows.
const MaxFours = 24

// maxStones bounds one search, to about a millisecond. Its callers look at their
// budget only between searches, and a board full of threes can take a hundred times as many.
const maxStones = 2048

// Fours is the quick search for a win by continuous fours. It tries only fours
// that build something besides, each in line with the one before, which keeps it
// cheap enough for every leaf of the main search. The zero value is ready to use.
type Fours struct {
	// Nodes counts the stones played.
	Nodes int64
	// SkipDeadEnds passes over a four that leads nowhere without playing it.
	SkipDeadEnds bool
	// giveUpAt is the count of Nodes at which the present search ends.
	giveUpAt int64
	// failed remembers recent positions without a win: fours commute, so they recur.
	failed [1 << 12]uint64
	moves  [MaxFours + 1][board.MaxPoints]board.Pos
}

// Reset forgets the positions seen, which another rule or board would judge differently.
func (f *Fours) Reset() {
	f.Nodes = 0
	clear(f.failed[:])
}

// Win returns the first move of a win with at most the given number of fours,
// and the plies until five; or zeros if it finds none within maxStones.
func (f *Fours) Win(b *board.Board, fours int) (first board.Pos, plies int) {
	if plies := b.WinsIn(); plies > 0 {
		return b.WinningMove(), plies
	}
	f.giveUpAt = f.Nodes + maxStones
	return f.attack(b, 0, min(fours, MaxFours))
}

func (f *Fours) attack(b *board.Board, previous board.Pos, fours int) (first board.Pos, plies int) {
	side := b.Turn()
	if fours == 0 || !b.CanMakeFour(side) {
		return 0, 0
	}
	failed := &f.failed[b.Hash()%uint64(len(f.failed))]
	if *failed == b.Hash() {
		return 0, 0
	}
	skips := f.SkipDeadEnds && !b.HasFouls(side.Other())
	for _, move := range f.candidates(b, previous, f.moves[fours][:0]) {
		if skips && !b.LeadsOn(move) || !b.IsLegal(move) {
			continue
		}
		if plies := f.afterFour(b, move, fours); plies > 0 {
			return move, plies
		}
		if f.Nodes >= f.giveUpAt {
			return 0, 0 // unfinished, so not known to fail
		}
	}
	*failed = b.Hash()
	return 0, 0
}

func (f *Fours) candidates(b *board.Board, previous board.Pos, moves []board.Pos) []board.Pos {
	side, least := b.Turn(), pattern.MakesFourPlus
	if b.HasFouls(side.Other()) { // any four wins if its block is forbidden
		least = pattern.MakesFour
	}
	switch blocks, lost := b.AppendBlocks(moves); {
	case lost || len(blocks) > 0:
		return slices.DeleteFunc(blocks, func(p board.Pos) bool { return b.Threat(side, p) < pattern.MakesFour })
	case previous == 0:
		return b.AppendThreats(moves, side, least)
	case b.Rule() == game.Omok && b.Count(side.Other(), pattern.MakesDoubleThree) > 0:
		// The last block may have made a forbidden point, which any four can aim at.
		return b.AppendThreats(moves, side, least)
	default:
		return b.AppendThreatsInLine(moves, side, least, previous)
	}
}

// afterFour plays a four and each of its blocks, and returns the plies to a win from before the four.
func (f *Fours) afterFour(b *board.Board, four board.Pos, fours int) (plies int) {
	f.Nodes++
	b.Play(four)
	var store [board.MaxBlocks]board.Pos
	blocks, lost := b.AppendBlocks(store[:0])
	if lost {
		plies = 3
	}
	for _, block := range blocks {
		rest := f.afterBlock(b, four, block, fours-1)
		if rest == 0 {
			plies = 0
			break
		}
		plies = max(plies, rest+2)
	}
	b.Undo()
	return plies
}

func (f *Fours) afterBlock(b *board.Board, four, block board.Pos, fours int) (plies int) {
	f.Nodes++
	b.Play(block)
	if plies = b.WinsIn(); plies == 0 {
		_, plies = f.attack(b, four, fours)
	}
	b.Undo()
	return plies
}
