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
	// maxChanges is ample: a stone changes at most 41 points, and far fewer as the board fills.
	maxChanges = 1 << 14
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
	codes   [Cells]uint32
	threats [2][Cells]uint8

	frame
	history [maxFrames]frame
	plies   int
	changes [maxChanges]change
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

// change is a point as it was before an update.
type change struct {
	codes   uint32
	pos     Pos
	threats [2]uint8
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
			b.codes[p] |= spread(tables.Lines.Shapes(b.Window(p, direction))) << (4 * direction)
		}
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
	if b.plies != b.size*b.size-b.Empties() { // with passes, a game can be longer than the history
		*b = *New(b.tables, b.size)
	}
	for b.plies > 0 {
		b.Undo()
	}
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

// spread moves a pair of shapes to where codes keeps the first direction.
func spread(shapes uint8) uint32 { return uint32(shapes) * 0x1001 & 0xF000F }

// Play puts a stone of the side to move on an empty point. It does not check for fouls.
func (b *Board) Play(p Pos) {
	p %= Cells
	side := b.turn & 1
	b.pass()
	b.last[side] = p
	b.hash ^= stoneKeys[side][p]
	b.empties--
	b.toggle(p, side.Stone())

	first, codes := uint(b.changed), b.codes[p]
	b.changes[first%maxChanges], b.codes[p] = change{codes: codes, pos: p}, 0
	n := first + 1
	for direction := range 4 {
		n = b.reshape(b.Stretch(p, direction), 4*uint(direction), n)
	}
	b.changed = uint16(n)
	b.recount(b.changes[first:n])
	b.codes[p] = codes
}

// reshape updates the shape at shift in the codes of a stretch, logs them from
// the nth change on, and returns the new n. Whether a code changes cannot be predicted,
// so it logs every point and counts only those that did, which needs no branch.
func (b *Board) reshape(stretch Stretch, shift, n uint) uint {
	lines, mask := &b.tables.Lines, uint32(0xF000F)<<(shift%16)
	for empty := stretch.Empty; empty != 0; empty &= empty - 1 {
		q, line := stretch.At(empty)
		old := b.codes[q]
		differs := (old ^ spread(lines.Shapes(line))<<(shift%16)) & mask
		b.codes[q] = old ^ differs
		logged := &b.changes[n%maxChanges]
		logged.codes, logged.pos = old, q
		n += uint(-uint64(differs) >> 63)
	}
	return n
}

// recount brings the threats, their counts and the value up to date with the changed codes.
func (b *Board) recount(changes []change) {
	entries := &b.tables.Entries
	var gain eval.Values
	for i := range changes {
		c := &changes[i]
		p := c.pos % Cells
		old, codes := c.codes, b.codes[p]
		was, now := &entries[0][uint16(old)], &entries[0][uint16(codes)]
		gain += now.Values - was.Values
		c.threats[0], b.threats[0][p] = uint8(was.Threat), uint8(now.Threat)
		b.counts[0][was.Threat%16]--
		b.counts[0][now.Threat%16]++

		was, now = &entries[1][old>>16], &entries[1][codes>>16]
		gain += now.Values - was.Values
		c.threats[1], b.threats[1][p] = uint8(was.Threat), uint8(now.Threat)
		b.counts[1][was.Threat%16]--
		b.counts[1][now.Threat%16]++
	}
	black, white := gain.Split()
	b.value[0] += black
	b.value[1] += white
}

// pass gives the move to the opponent.
func (b *Board) pass() {
	b.history[b.plies%maxFrames] = b.frame
	b.plies++
	b.last[b.turn&1] = 0
	b.turn ^= 1
	b.hash ^= turnKey
}

// Undo takes back the latest Play or pass.
func (b *Board) Undo() {
	b.plies--
	before := &b.history[b.plies%maxFrames]
	if p := b.last[before.turn&1]; p != 0 {
		b.toggle(p, before.turn.Stone())
	}
	// A move changes each point at most once, so the order does not matter.
	for _, c := range b.changes[before.changed:b.changed] {
		p := c.pos % Cells
		b.codes[p], b.threats[0][p], b.threats[1][p] = c.codes, c.threats[0], c.threats[1]
	}
	b.frame = *before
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

// CanMakeFour reports whether a side has a point that makes a four or better.
func (b *Board) CanMakeFour(side pattern.Side) bool {
	n := &b.counts[side&1]
	return n[pattern.MakesFour]|n[pattern.MakesFourPlus]|n[pattern.MakesFourThree]|n[pattern.MakesOpenFour]|n[pattern.MakesFive] != 0
}
