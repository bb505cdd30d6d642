package network

import (
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/game"
)

// State is the network's view of a board in the middle of a search. It catches up with the board only when
// it is used, so the many moves that are played and taken back without an evaluation cost it nothing.
type State struct {
	grid
	// hidden holds both layers for the position with hiddenHash. Moves need only the first.
	hidden     [2]layer
	hiddenHash uint64

	tables *Tables
	size   int
	// steps holds the position of the last Reset, which had base plies, and one for each move since.
	steps []step
	base  int
	// recent is by the low bits of a position's hash.
	recent [1 << 12]judgement
}

// judgement is what the network has said of a position.
type judgement struct {
	// check is the high half of the position's hash, made odd so that an unused place matches none.
	check  uint32
	value  int16
	doubts [2]uint8
}

// grid is what the network knows of each point. A point under a stone stays as it was, and is right again when the stone goes.
type grid struct {
	// points holds each point's lines, summed, less the Threshold. It comes first to be aligned.
	points [board.MaxPoints]vector
	// kinds holds the lines that are in each point's sum, by board.Change.Place.
	kinds [4 * board.Cells]Kind
	spots [board.Cells]spot
}

// spot is where a point is among the grid's points, and among the tiles.
type spot struct{ point, tile uint16 }

// tiles holds the sum of the positive channels of each tile's empty points.
type tiles [MaxTiles]vector

// step is a position, and how it differs from the one before.
type step struct {
	tiles   tiles
	changes [board.MostChanges]change
	count   int
	hash    uint64
	// applied is set once the changes are in the grid. Most positions are only
	// evaluated, which needs the tiles alone, and leaves nothing to take back.
	applied bool
	_       [55]byte // keeps the next step's tiles aligned
}

// change replaces the line at a board.Change.Place.
type change struct {
	place    uint16
	from, to Kind
}

// usualSteps is more than a search goes deep, so that searching allocates nothing.
const usualSteps = 128

// Reset makes the state ready for the position of b, of the tables' rule, and for those that follow from it.
func (s *State) Reset(tables *Tables, b *board.Board) {
	if s.tables != tables || s.size != b.Size() {
		clear(s.recent[:])
	}
	s.tables, s.size, s.base, s.hiddenHash = tables, b.Size(), b.Plies(), ^b.Hash()
	s.steps = append(slices.Grow(s.steps[:0], usualSteps), step{hash: b.Hash(), applied: true})
	for i := range s.size * s.size {
		point := game.Point{Col: i % s.size, Row: i / s.size}
		p, tile := board.At(point), TileOf(point, s.size)
		s.spots[p], s.points[i] = spot{uint16(i), uint16(tile)}, tables.silent
		if !b.IsEmpty(p) {
			continue
		}
		var lines [4]change
		for direction, kind := range tables.catalog.Kinds(b, p) {
			lines[direction] = change{place: 4*uint16(p) + uint16(direction), to: kind}
		}
		apply(&s.grid, tables.lines, lines[:])
		s.steps[0].tiles[tile].addPositive(&s.points[i])
	}
}

// Evaluate is like the board's Evaluate, with the network's correction.
func (s *State) Evaluate(b *board.Board) int { return int(s.judge(b).value) }

// Doubts returns how far a search is expected to end below Evaluate, and how far above, up to eval.Scale.
func (s *State) Doubts(b *board.Board) (down, up int) {
	steps := s.judge(b).doubts
	return int(doubts[steps[Down]%doubtSteps]), int(doubts[steps[Up]%doubtSteps])
}

func (s *State) judge(b *board.Board) *judgement {
	j, check := &s.recent[b.Hash()%uint64(len(s.recent))], uint32(b.Hash()>>32)|1
	if j.check == check {
		return j
	}
	h, linear := &s.tables.heads[b.Turn()], s.think(b)
	multiply(&s.hidden[1], &h.secondBias, h.second[:], s.hidden[0][:])
	value := linear + int(int64(weigh(&s.hidden, &h.value))*eval.Scale/(layerUnit*weightUnit))
	value = min(max(value, -board.MaxEvaluation), board.MaxEvaluation)
	*j = judgement{check, int16(value), [2]uint8{h.doubt(&s.hidden, Down), h.doubt(&s.hidden, Up)}}
	return j
}

// Rate sets worth to what should be added to the board's Order of each move.
func (s *State) Rate(worth []int32, b *board.Board, moves []board.Pos) {
	if s.hiddenHash != b.Hash() {
		s.think(b)
	}
	s.applyLast()
	h := &s.tables.heads[b.Turn()]
	var wanted vector
	multiply((*layer)(&wanted), &h.moveBias, h.move[:], s.hidden[0][:])
	rate(worth[:len(moves)], &s.grid, moves, &wanted)
}

// think finds the first hidden layer, and returns the linear weights' value.
func (s *State) think(b *board.Board) (linear int) {
	s.follow(b)
	h := &s.tables.heads[b.Turn()]
	linear, own, opponent := b.Survey()
	var inputs [Inputs]int16
	(*Census)(inputs[2*Channels:]).Take(b, linear)
	pool(&inputs, &s.last().tiles, TilesAcross(s.size), &h.crowd)
	multiply(&s.hidden[0], &h.bias[own][opponent], h.hidden[:], inputs[:])
	s.hiddenHash = b.Hash()
	return linear
}

func (s *State) last() *step { return &s.steps[len(s.steps)-1] }

// plies returns those of the last step's position.
func (s *State) plies() int { return s.base + len(s.steps) - 1 }

// follow takes back the steps that the board has not made, and makes those that it has.
func (s *State) follow(b *board.Board) {
	for s.plies() > b.Plies() || s.last().hash != b.HashAt(s.plies()) {
		if last := s.last(); last.applied {
			revert(&s.grid, s.tables.lines, last.changes[:last.count])
		}
		s.steps = s.steps[:len(s.steps)-1]
	}
	for s.plies() < b.Plies() {
		s.applyLast()
		s.addStep(b.Changes(s.plies()), b.HashAt(s.plies()+1))
	}
}

func (s *State) addStep(changes []board.Change, hash uint64) {
	s.steps = slices.Grow(s.steps, 1)[:len(s.steps)+1]
	before, next, across := &s.steps[len(s.steps)-2], s.last(), TilesAcross(s.size)
	next.hash, next.applied, next.count = hash, false, len(changes)-1
	copy(next.tiles[:across*across], before.tiles[:])
	advance(next, &s.grid, s.tables, changes)
}

func (s *State) applyLast() {
	if last := s.last(); !last.applied {
		last.applied = true
		apply(&s.grid, s.tables.lines, last.changes[:last.count])
	}
}
