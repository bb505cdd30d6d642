package network

import (
	"math"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
)

// State is the network's view of the position that it was last asked about. It
// catches up with a board by the stones that differ, so the many moves that are
// played and taken back without a question cost it nothing. It never allocates.
type State struct {
	// points holds each point's lines, summed, less the Threshold. It comes first to be aligned.
	points grid
	// pooled is the sum of the points' positive channels.
	pooled vector
	hidden layer
	// kinds holds, by direction, the line that is in each point's sum.
	kinds [4][board.Cells]Kind

	tables *Tables
	stones board.Stones
	hash   uint64
	// recent holds values, each in place of the low 16 bits of its position's hash.
	recent  [1 << 14]uint64
	changed [board.MaxPoints]board.Pos
	changes [maxChanges]change
}

// grid has a vector for each point, at its slot.
type grid [board.Cells + board.Cells>>slotBits]vector

const slotBits = 5

// slot staggers the rows. Without that, a column's points would compete for the same few places in the cache.
func slot(p board.Pos) board.Pos { return p + p>>slotBits }

// change replaces one of a point's lines.
type change struct {
	point    board.Pos
	from, to Kind
}

const (
	// changesPerStone is the most that one stone lists: the points in its reach, and its own.
	changesPerStone = 4 * (2*pattern.Reach + 1)
	// maxChanges lets a byte count them, with no check of bounds. They are applied before it could wrap.
	maxChanges = math.MaxUint8 + 1
)

// Reset makes the state ready for boards like b, of the tables' rule.
func (s *State) Reset(tables *Tables, b *board.Board) {
	if s.tables == tables && s.stones.Fits(b) {
		return
	}
	var silent vector
	for channel := range silent {
		silent[channel] = -Threshold * pointUnit
	}
	for p := range s.points {
		s.points[p] = silent
	}
	clear(s.kinds[:])
	clear(s.recent[:])
	s.tables, s.pooled, s.stones = tables, vector{}, b.NoStones()
	s.follow(b)
}

// Evaluate is like the board's Evaluate, with the network's correction.
func (s *State) Evaluate(b *board.Board) int {
	hash := b.Hash()
	recent := &s.recent[hash%uint64(len(s.recent))]
	if (*recent^hash)>>16 != 0 || hash == 0 { // the empty board would match an unused place
		s.follow(b)
		*recent = hash>>16<<16 | uint64(uint16(s.value(b)))
	}
	return int(int16(*recent))
}

func (s *State) value(b *board.Board) int {
	var odds int64
	for unit, weight := range &s.tables.heads[b.Turn()].value {
		odds += int64(max(s.hidden[unit], 0)) * int64(weight)
	}
	value := b.Evaluate() + int(odds*eval.Scale/(layerUnit*weightUnit))
	return min(max(value, -board.MaxEvaluation), board.MaxEvaluation)
}

// Rate sets worth to what should be added to the board's Order of each move.
func (s *State) Rate(worth []int32, b *board.Board, moves []board.Pos) {
	if s.hash != b.Hash() {
		s.follow(b)
	}
	h := &s.tables.heads[b.Turn()]
	var wanted vector
	for i := range h.move {
		multiply((*layer)(wanted[i*Hidden:]), &h.moveBias[i], h.move[i][:], s.hidden[:])
	}
	rate(worth[:len(moves)], &s.points, moves, &wanted)
}

func (s *State) follow(b *board.Board) {
	var n uint8
	for _, p := range s.stones.Follow(b, s.changed[:0]) {
		if n >= maxChanges-changesPerStone {
			update(&s.pooled, &s.points, s.tables.lines, s.changes[:n])
			n = 0
		}
		if !b.IsEmpty(p) {
			n = s.silence(p, n)
		}
		for direction := range s.kinds {
			n = s.relist(b.Stretch(p, direction), &s.kinds[direction], n)
		}
	}
	update(&s.pooled, &s.points, s.tables.lines, s.changes[:n])

	h := &s.tables.heads[b.Turn()]
	own, opponent := b.Strongest(b.Turn()), b.Strongest(b.Turn().Other())
	multiply(&s.hidden, &h.bias[own][opponent], h.hidden[:], s.pooled[:])
	s.hash = b.Hash()
}

// silence lists, after the first n changes, those of a point that has got a stone. It returns the new n.
func (s *State) silence(p board.Pos, n uint8) uint8 {
	for direction := range s.kinds {
		kind := &s.kinds[direction][p%board.Cells]
		s.changes[n], *kind = change{p, *kind, 0}, 0
		n++
	}
	return n
}

// relist does the same for the empty points of a stretch. Like the board, it lists
// every one and counts only those that changed, which needs no branch.
func (s *State) relist(stretch board.Stretch, was *[board.Cells]Kind, n uint8) uint8 {
	catalog := &s.tables.catalog
	for empty := stretch.Empty; empty != 0; empty &= empty - 1 {
		p, line := stretch.At(empty)
		from, to := was[p], catalog.kinds[catalog.lines.Class(line)]
		s.changes[n], was[p] = change{p, from, to}, to
		n += uint8(-uint32(from^to) >> 31)
	}
	return n
}
