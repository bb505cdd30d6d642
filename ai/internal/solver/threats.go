package solver

import (
	"slices"
	"unsafe"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/pattern"
)

// BudgetShare is the part of a move's budget, one in so many, that the engine gives to Threats.
const BudgetShare = 8

const (
	maxPly = 64
	// maxChildren is the most attacks tried in a position. A position with more
	// defences than this counts as defended, so the limit never makes a proof false.
	maxChildren = 48
	infinite    = 1 << 28
)

// numbers are a position's proof numbers, for the side to move: how many leaves
// must yet go its way to show that it succeeds, and to show that it fails.
// The attacker succeeds by winning, and the defender by escaping the threats.
type numbers struct {
	succeed, fail uint32
	// move and plies are the best play and its length, once the attacker's win is proved.
	move  board.Pos
	plies uint16
}

func success(move board.Pos, plies int) numbers { return numbers{0, infinite, move, uint16(plies)} }
func failure(move board.Pos, plies int) numbers { return numbers{infinite, 0, move, uint16(plies)} }

func (n numbers) settled() bool { return n.succeed == 0 || n.fail == 0 }

type entry struct {
	key uint64
	numbers
}

type child struct {
	move board.Pos
	numbers
}

// Threats proves wins by continuous threats, with depth-first proof-number search.
// It always works on the line that is closest to a proof, and so reaches wins far
// longer than a search by depth does.
type Threats struct {
	table    []entry
	fours    Fours
	children [maxPly][maxChildren]child
	scratch  [board.MaxPoints]board.Pos

	board    *board.Board
	attacker pattern.Side
	meter    budget.Meter
}

// NewThreats returns a solver whose table takes at most the given bytes.
// It keeps what it has proved, so it serves one rule and size.
func NewThreats(bytes int) *Threats {
	s := &Threats{table: make([]entry, max(bytes/int(unsafe.Sizeof(entry{})), 2))}
	s.Clear() // so that no search pays for the first touch of each page
	return s
}

// Clear makes the solver as good as new.
func (s *Threats) Clear() { clear(s.table) }

// Proof is a forced win.
type Proof struct {
	// Line starts with the winning move and follows the most stubborn defence.
	Line []board.Pos
	// Plies is the most that it takes to make five.
	Plies int
}

// Solve looks for a win of the side to move. Plies is zero if it found none.
func (s *Threats) Solve(b *board.Board, limit budget.Limit) (proof Proof, nodes int64) {
	s.board, s.attacker, s.meter = b, b.Turn(), limit.Meter()
	s.fours.Reset()
	root := s.explore(0, infinite, infinite)
	if root.succeed == 0 {
		proof = Proof{s.line(root), int(root.plies)}
	}
	return proof, s.meter.Nodes()
}

func (s *Threats) line(n numbers) (line []board.Pos) {
	for n.move != 0 && n.settled() {
		line = append(line, n.move)
		s.board.Play(n.move)
		n, _ = s.lookUp(s.board.Hash())
	}
	for range line {
		s.board.Undo()
	}
	return line
}

// slots returns the two places for a position. Its numbers depend on who attacks.
func (s *Threats) slots(hash uint64) (key uint64, slots []entry) {
	key = hash ^ uint64(s.attacker)<<63
	at := int(uint64(uint32(key)) * uint64(len(s.table)-1) >> 32)
	return key, s.table[at : at+2]
}

func (s *Threats) lookUp(hash uint64) (numbers, bool) {
	key, slots := s.slots(hash)
	for i := range slots {
		if slots[i].key == key {
			return slots[i].numbers, true
		}
	}
	return numbers{}, false
}

// remember keeps proofs in preference to work in progress.
func (s *Threats) remember(n numbers) numbers {
	key, slots := s.slots(s.board.Hash())
	slot := &slots[0]
	if slot.key != key && (slots[1].key == key || slot.plies > 0 || slots[1].key == 0) {
		slot = &slots[1]
	}
	*slot = entry{key, n}
	return n
}

// explore works on a position until one of its numbers reaches its limit.
func (s *Threats) explore(ply int, succeedLimit, failLimit uint32) numbers {
	children, verdict := s.expand(ply)
	if len(children) == 0 {
		return s.remember(verdict)
	}
	for {
		n, best, second := summarize(children, int(verdict.plies))
		if n.succeed >= succeedLimit || n.fail >= failLimit || s.meter.Count(1) {
			return s.remember(n)
		}
		s.board.Play(best.move)
		// Staying a quarter past the runner-up keeps the search from switching between two lines at every step.
		best.numbers = s.explore(ply+1, failLimit-n.fail+best.succeed, min(succeedLimit, second+second/4+1))
		s.board.Undo()
	}
}

// summarize returns a position's numbers, its most promising child, and the
// runner-up's number. The moves that were never listed lose in unlisted plies.
func summarize(children []child, unlisted int) (n numbers, best *child, second uint32) {
	n.succeed, second, best = infinite, infinite, &children[0]
	longest := best
	for i := range children {
		c := &children[i]
		n.fail = min(n.fail+c.succeed, infinite-1)
		if c.fail < n.succeed || c.fail == 0 && c.plies < best.plies {
			n.succeed, second, best = c.fail, n.succeed, c
		} else {
			second = min(second, c.fail)
		}
		if c.plies > longest.plies {
			longest = c
		}
	}
	switch {
	case n.succeed == 0:
		n = success(best.move, lengthen(best.plies))
	case n.fail == 0:
		n = failure(longest.move, max(lengthen(longest.plies), unlisted))
	}
	return n, best, second
}

// lengthen adds a ply to a win. An escape has no length.
func lengthen(plies uint16) int { return int(plies + min(plies, 1)) }

// expand lists a position's children, or if it has none, judges it.
func (s *Threats) expand(ply int) ([]child, numbers) {
	b := s.board
	attacks := b.Turn() == s.attacker
	escaped := success(0, 0)
	if attacks {
		escaped = failure(0, 0)
	}
	blocks, lost := b.AppendBlocks(s.scratch[:0])
	switch plies := b.WinsIn(); {
	case plies > 0 && attacks:
		return nil, success(b.WinningMove(), plies)
	case plies > 0 || ply >= maxPly || lost && attacks:
		return nil, escaped
	case lost:
		return nil, failure(0, 2)
	case len(blocks) > 0:
		return s.adopt(ply, blocks), numbers{}
	case attacks:
		return s.expandAttacks(ply)
	}
	defences, plies := b.AppendDefences(s.scratch[:0])
	if plies == 0 || len(defences) > maxChildren {
		return nil, escaped
	}
	return s.adopt(ply, defences), failure(0, plies)
}

func (s *Threats) expandAttacks(ply int) ([]child, numbers) {
	b := s.board
	before := s.fours.Nodes
	move, plies := s.fours.Win(b, MaxFours)
	s.meter.Count(s.fours.Nodes - before)
	if plies > 0 {
		return nil, success(move, plies)
	}
	// Under a threat of its own, the attacker must answer it with a threat.
	moves, threatened := b.AppendDefences(s.scratch[:0])
	if threatened == 0 {
		// A closed three with a second shape can threaten a four-three.
		moves = b.AppendThreats(moves, s.attacker, pattern.MakesThree)
	}
	moves = slices.DeleteFunc(moves, func(p board.Pos) bool { return b.Threat(s.attacker, p) < pattern.MakesThree })
	return s.adopt(ply, moves[:min(len(moves), maxChildren)]), failure(0, 0)
}

// adopt makes children of the legal moves. One not seen before starts with
// numbers that grow the less likely the move looks.
func (s *Threats) adopt(ply int, moves []board.Pos) []child {
	b, children := s.board, s.children[ply][:0]
	top := -infinite
	for _, move := range moves {
		top = max(top, b.Order(move))
	}
	for _, move := range moves {
		if !b.IsLegal(move) {
			continue
		}
		n, known := s.lookUp(b.HashAfter(move))
		if !known {
			n = numbers{succeed: 1, fail: 1}
			if b.Turn() == s.attacker {
				n.fail += uint32(top-b.Order(move)) / 4
			}
		}
		children = append(children, child{move, n})
	}
	return children
}
