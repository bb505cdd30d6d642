// Package board is the engine's position. Playing a stone updates only the
// points on its four lines: their shapes, their threats, the count of each
// threat, and the evaluation. Nothing here allocates after New.
package board

import (
	"math/rand/v2"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

const (
	// maxFrames allows for a full board, and for passes on the way to it.
	maxFrames = 512
	// maxChanges is ample: a game logs each point once, and each two points within reach of each other once.
	maxChanges = 1 << 13
)

// Board is a position that can be played forward and taken back.
// Copying the value copies the position.
type Board struct {
	tables *eval.Tables
	size   int
	// reach masks the cells of a window whose shapes a stone in its middle can change.
	// The middle is among them, for when that stone has been taken back.
	reach uint64
	// stopReach is from how far along a line a stone can spoil the opponent's shape.
	stopReach int
	hasFouls  [2]bool

	cells [Cells]pattern.Cell
	// lines packs every line's cells, two bits each.
	lines [4][64]uint64
	// codes holds black's pattern.Code in the low half and white's in the high.
	// An occupied point keeps the codes that it had when it was played.
	codes [Cells]uint32
	// entries holds the sum of both codes' entries, and threats their threats again, a byte each for scanning.
	entries [Cells]eval.Entry
	threats [2][Cells]uint8

	frame
	history [maxFrames]frame
	plies   uint
	changes [maxChanges]Change
}

// frame is the part of a position that is cheaper to copy than to undo.
type frame struct {
	hash    uint64
	counts  [2][16]uint16
	value   [2]int32 // by the side to move
	changed uint16   // how much of changes is in use
	empties uint16
	last    [2]Pos // each side's latest move
	turn    pattern.Side
}

var stoneKeys, turnKey = func() (keys [2][Cells]uint64, turn uint64) {
	random := rand.New(rand.NewPCG(5, 5))
	for i := range 2 * Cells {
		keys[i%2][i/2] = random.Uint64()
	}
	return keys, random.Uint64()
}()

// New returns an empty board.
func New(tables *eval.Tables, size int) *Board {
	b := &Board{tables: tables, size: size, reach: 0x155555, stopReach: 4}
	switch tables.Rule {
	case game.Freestyle:
		b.reach = 0x055554 // no line is too long, so the fifth cell never matters
	case game.Caro, game.Caro6:
		b.stopReach = pattern.Reach // just past the end of a five
	}
	b.hasFouls = [2]bool{tables.Rule.Restricts(game.Black), tables.Rule.Restricts(game.White)}
	b.empties = uint16(size * size)
	for p := range Pos(Cells) {
		if q := p.Point(); min(q.Col, q.Row) < 0 || max(q.Col, q.Row) >= size {
			b.toggle(p, pattern.Wall)
		}
	}
	for p := range Pos(Cells) {
		if !b.IsEmpty(p) {
			continue
		}
		for direction := range 4 {
			b.codes[p] |= spreads[direction][tables.Lines.Shapes(b.Window(p, direction))]
		}
		b.entries[p] = b.entryOf(b.codes[p])
		b.counts[0][pattern.Nothing]++ // a lone stone threatens nothing, and has no value
		b.counts[1][pattern.Nothing]++
	}
	return b
}

// From returns a game's position, seen through a symmetry.
func From(tables *eval.Tables, g game.Game, s Symmetry) *Board {
	b := New(tables, g.Size())
	b.Set(g, s)
	return b
}

// Set is From in the memory of a board that has the game's rule and size.
func (b *Board) Set(g game.Game, s Symmetry) {
	if b.Plies() != b.size*b.size-b.Empties() { // with passes, a game can be longer than the history
		*b = *New(b.tables, b.size)
	}
	b.UndoTo(0)
	for _, p := range g.Moves() {
		if p == game.Pass {
			b.pass()
		} else {
			b.Play(At(s.Apply(p, g.Size())))
		}
	}
}

// toggle puts a cell on an empty point, or takes it off again.
func (b *Board) toggle(p Pos, cell pattern.Cell) {
	x, y, c := uint(p%stride), uint(p/stride%stride), uint64(cell)
	b.cells[p%Cells] ^= cell
	b.lines[0][y] ^= c << (2 * x)
	b.lines[1][x] ^= c << (2 * y)
	b.lines[2][(x-y)%64] ^= c << (2 * x)
	b.lines[3][(x+y)%64] ^= c << (2 * x)
}

// Window returns the line through p, with p as its sixth cell.
func (b *Board) Window(p Pos, direction int) uint64 {
	index, offset := p.line(direction)
	return b.lines[direction&3][index] >> (2 * (offset - margin) % 64)
}

// Windows returns the Window of every direction.
func (b *Board) Windows(p Pos) [4]uint64 {
	x, y := uint(p%stride), uint(p/stride%stride)
	shift := 2 * (x - margin) % 64
	return [4]uint64{b.lines[0][y] >> shift, b.lines[1][x] >> (2 * (y - margin) % 64), b.lines[2][(x-y)%64] >> shift, b.lines[3][(x+y)%64] >> shift}
}

// Turn returns the side to move.
func (b *Board) Turn() pattern.Side { return b.turn & 1 }

// Hash identifies the stones and the side to move.
func (b *Board) Hash() uint64 { return b.hash }

// HashAfter returns what Hash would be after Play.
func (b *Board) HashAfter(p Pos) uint64 { return b.hash ^ turnKey ^ stoneKeys[b.turn&1][p%Cells] }

// Rule returns the rule in play.
func (b *Board) Rule() game.Rule { return b.tables.Rule }

// Size returns the number of lines in each direction.
func (b *Board) Size() int { return b.size }

// Empties returns the number of empty points.
func (b *Board) Empties() int { return int(b.empties) }

// Last returns a side's latest move: zero if it has none, or passed.
func (b *Board) Last(side pattern.Side) Pos { return b.last[side&1] }

// IsEmpty reports whether p is on the board and has no stone.
func (b *Board) IsEmpty(p Pos) bool { return b.cells[p%Cells] == pattern.Empty }

// Code returns the shapes that a side would make on an empty point.
func (b *Board) Code(side pattern.Side, p Pos) pattern.Code {
	return pattern.Code(b.codes[p%Cells] >> (16 * (side & 1)))
}

// Threat returns what a side would make on a point: pattern.Nothing unless it is empty.
func (b *Board) Threat(side pattern.Side, p Pos) pattern.Threat {
	return pattern.Threat(b.threats[side&1][p%Cells])
}

// Count returns on how many points a side would make exactly this threat.
func (b *Board) Count(side pattern.Side, t pattern.Threat) int { return int(b.counts[side&1][t%16]) }

// Counts returns every Count, by side and threat. They are only to be read.
func (b *Board) Counts() *[2][16]uint16 { return &b.counts }

// CanMakeFour reports whether a side has a point that makes a four or better.
func (b *Board) CanMakeFour(side pattern.Side) bool {
	n := &b.counts[side&1]
	return n[pattern.MakesFour]|n[pattern.MakesFourPlus]|n[pattern.MakesFourThree]|n[pattern.MakesOpenFour]|n[pattern.MakesFive] != 0
}
