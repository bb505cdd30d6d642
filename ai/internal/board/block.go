package board

import "gomokubot/ai/internal/pattern"

// MaxBlocks is the most ways to stop a five: on its last point, or, under caro
// and with one end blocked already, on its other end.
const MaxBlocks = 2

// AppendBlocks lists the legal moves that leave the opponent no five to make. It
// lists none if there is no such threat, or if the side to move has lost to it.
// A side with no legal move at all has not lost: the game is drawn.
func (b *Board) AppendBlocks(moves []Pos) (_ []Pos, lost bool) {
	if b.counts[b.turn&1^1][pattern.MakesFive] == 0 {
		return moves, false
	}
	return b.appendBlocks(moves)
}

func (b *Board) appendBlocks(moves []Pos) (_ []Pos, lost bool) {
	opponent, start := b.Turn().Other(), len(moves)
	if b.tables.Rule.EndsBlock() {
		moves = b.appendCaroBlocks(moves)
	} else if p := b.Find(opponent, pattern.MakesFive); b.Count(opponent, pattern.MakesFive) == 1 && b.IsLegal(p) {
		moves = append(moves, p)
	}
	return moves, len(moves) == start && !b.hasRunOut()
}

// appendCaroBlocks allows for one stone stopping several fives, by their ends.
func (b *Board) appendCaroBlocks(moves []Pos) []Pos {
	var buffer [MaxPoints]Pos
	return b.appendStops(moves, b.AppendThreats(buffer[:0], b.Turn().Other(), pattern.MakesFive), pattern.MakesFive, pattern.Five)
}

// appendStops lists the moves that spoil the opponent's threat on all the points
// at once. The threat rests on the lines that have at least the given shape.
func (b *Board) appendStops(moves, points []Pos, threat pattern.Threat, least pattern.Shape) []Pos {
	attacker, first, reach := b.Turn().Other(), points[0], b.stopReach
	stopsAll := func(move Pos) bool {
		for _, p := range points {
			direction, n, inLine := p.Toward(move)
			if p != move && (!inLine || max(n, -n) > reach ||
				b.tables.Entries[attacker][b.codeAfter(attacker, p, direction, n)].Threat(attacker) == threat) {
				return false
			}
		}
		return true
	}
	if stopsAll(first) {
		moves = append(moves, first)
	}
	for direction := range 4 {
		if b.Code(attacker, first).Shape(direction) < least {
			continue
		}
		for n := -reach; n <= reach; n++ {
			if move := first.Step(direction, n); n != 0 && b.IsEmpty(move) && stopsAll(move) {
				moves = append(moves, move)
			}
		}
	}
	return moves
}
