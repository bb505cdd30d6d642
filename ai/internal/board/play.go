package board

import (
	"math/bits"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
)

// Change is an empty point that a stone has come within reach of.
type Change struct {
	// entry and codes are the point's before the stone.
	entry eval.Entry
	codes uint32
	// Place is the point, times four, plus the direction in which it sees the stone.
	Place uint16
	// Class is the pattern.Lines.Class of its line in that direction now.
	Class uint16
}

// Point returns the point that changed.
func (c *Change) Point() Pos { return Pos(c.Place/4) % Cells }

// MostChanges is how many one stone makes at most: the points in its reach, and its own.
const MostChanges = 4*2*pattern.Reach + 1

// Play puts a stone of the side to move on an empty point. It does not check for fouls.
func (b *Board) Play(p Pos) {
	p %= Cells
	side := b.turn & 1
	b.pass()
	b.last[side] = p
	b.hash ^= stoneKeys[side][p]
	b.empties--
	b.toggle(p, side.Stone())

	own := &b.changes[b.changed%maxChanges]
	*own = Change{entry: b.entries[p], codes: b.codes[p], Place: uint16(p) * 4}
	b.changed++
	b.set(p, own.codes, b.entryOf(0))
	black, white := (reshape(b, p) - own.entry.Values()).Split()
	b.recount(own.entry, b.entries[p])
	b.value[0] += black
	b.value[1] += white
}

// spreads holds, by direction, a pair of shapes moved to where codes keeps that direction.
var spreads = func() (table [4][256]uint32) {
	for i := range 4 * 256 {
		direction, black, white := i/256, pattern.Shape(i%16), pattern.Shape(i%256/16)
		table[direction][i%256] = uint32(pattern.Code(0).With(direction, black)) | uint32(pattern.Code(0).With(direction, white))<<16
	}
	return table
}()

// reshapeGo updates and logs the empty points in reach of the stone on p, and returns the value that they gain.
func reshapeGo(b *Board, p Pos) (gain eval.Values) {
	lines := &b.tables.Lines
	for direction, step := range steps {
		index, offset := p.line(direction)
		// The cells start twice the reach before p, and are arbitrary beyond the walls.
		cells, spread := bits.RotateLeft64(b.lines[direction][index], 2*(2*margin-int(offset))), &spreads[direction]
		near := cells >> (2 * margin)
		for empty := ^(near | near>>1) & b.reach; empty != 0; empty &= empty - 1 {
			bit := uint(bits.TrailingZeros64(empty)) % 64
			q, class := Pos(int(p)+(int(bit/2)-margin)*step)%Cells, lines.Class(cells>>bit)
			codes := b.codes[q]&^spread[255] | spread[lines.ByClass[class]]
			was, now := b.entries[q], b.entryOf(codes)
			b.changes[b.changed%maxChanges] = Change{was, b.codes[q], uint16(q)*4 + uint16(direction), uint16(class)}
			b.changed++
			b.set(q, codes, now)
			b.recount(was, now)
			gain += now.Values() - was.Values()
		}
	}
	return gain
}

func (b *Board) entryOf(codes uint32) eval.Entry {
	return b.tables.Entries[0][uint16(codes)] + b.tables.Entries[1][codes>>16]
}

func (b *Board) set(p Pos, codes uint32, entry eval.Entry) {
	b.codes[p], b.entries[p] = codes, entry
	b.threats[0][p], b.threats[1][p] = uint8(entry.Threat(pattern.Black)), uint8(entry.Threat(pattern.White))
}

// recount moves a point from the counts of its old threats to those of its new ones.
func (b *Board) recount(was, now eval.Entry) {
	b.counts[0][was.Threat(pattern.Black)]--
	b.counts[1][was.Threat(pattern.White)]--
	b.counts[0][now.Threat(pattern.Black)]++
	b.counts[1][now.Threat(pattern.White)]++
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
	changes := b.changes[before.changed:b.changed]
	for i := range changes {
		c := &changes[i]
		b.set(c.Point(), c.codes, c.entry)
	}
	b.frame = *before
}

// PlayAll plays some moves in turn.
func (b *Board) PlayAll(moves []Pos) {
	for _, move := range moves {
		b.Play(move)
	}
}

// UndoTo takes moves back until so many are left.
func (b *Board) UndoTo(plies int) {
	for b.Plies() > plies {
		b.Undo()
	}
}

// Plies returns how many moves have been played, passes included.
func (b *Board) Plies() int { return int(b.plies) }

func (b *Board) frameAfter(plies int) *frame {
	if plies == b.Plies() {
		return &b.frame
	}
	return &b.history[uint(plies)%maxFrames]
}

// HashAt returns what Hash was after so many of the present Plies.
func (b *Board) HashAt(plies int) uint64 { return b.frameAfter(plies).hash }

// Changes returns what the stone after so many of the present Plies did. Its own point is first, and has no Class.
func (b *Board) Changes(plies int) []Change {
	return b.changes[b.frameAfter(plies).changed:b.frameAfter(plies+1).changed]
}

// AppendMoves lists the moves after so many of the present Plies, none of which may be a pass.
func (b *Board) AppendMoves(moves []Pos, plies int) []Pos {
	for ; plies < b.Plies(); plies++ {
		moves = append(moves, b.Changes(plies)[0].Point())
	}
	return moves
}
