package search

import (
	"cmp"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/pattern"
)

// Sifted is a position's moves, sorted by what happens within two moves of each side.
type Sifted struct {
	// Won has the moves that win in two: the mover's next one makes five, whatever the reply.
	Won []Line
	// Open has the moves that only a search can judge.
	Open []board.Pos
	// Lost has the moves that let the opponent make five or win in two, each with the reply that does.
	// The slowest loss comes first, and of equal ones that which leaves the opponent the fewest ways to win.
	Lost []Line
}

// Sift plays out each of the given moves, which are legal and do not make five. It is exact, and takes
// no budget: a search may stop early or pass over a move that looks poor, and this must not.
// Moves that it cannot tell apart keep their order.
func Sift(b *board.Board, moves []board.Pos) Sifted {
	var sifted Sifted
	var store [board.MaxPoints]board.Pos
	var ways [board.Cells]int
	opponent := b.Turn().Other()
	// A stone only weakens the opponent's shapes, but that may make a forbidden point legal.
	quiet := len(b.AppendThreats(store[:0], opponent, leastWinning(b))) == 0 && b.Count(opponent, pattern.Forbidden) == 0
	for _, move := range moves {
		if winsInTwo(b, move) {
			sifted.Won = append(sifted.Won, Line{[]board.Pos{move}, Win - 3})
			continue
		}
		if quiet {
			sifted.Open = append(sifted.Open, move)
			continue
		}
		b.Play(move)
		replies, plies := appendQuickWins(b, store[:0])
		b.Undo()
		if len(replies) == 0 {
			sifted.Open = append(sifted.Open, move)
			continue
		}
		ways[move] = len(replies)
		sifted.Lost = append(sifted.Lost, Line{[]board.Pos{move, replies[0]}, -Win + 1 + plies})
	}
	slices.SortStableFunc(sifted.Lost, func(a, b Line) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(ways[a.Moves[0]], ways[b.Moves[0]]))
	})
	return sifted
}

// Playable returns the moves among which a player who overlooks nothing has to choose.
func (s Sifted) Playable() []board.Pos {
	switch {
	case len(s.Won) > 0:
		return s.Won[0].Moves
	case len(s.Open) > 0:
		return s.Open
	default:
		return s.Lost[0].Moves[:1]
	}
}

// appendQuickWins lists the fives of the side to move, or else its wins in two, and says how many plies they take.
func appendQuickWins(b *board.Board, moves []board.Pos) (_ []board.Pos, plies int) {
	side := b.Turn()
	switch {
	case b.Count(side, pattern.MakesFive) > 0:
		return b.AppendThreats(moves, side, pattern.MakesFive), 1
	case b.CanMakeFour(side):
		fours := b.KeepLegal(b.AppendThreats(moves, side, leastWinning(b)))
		return slices.DeleteFunc(fours, func(four board.Pos) bool { return !winsInTwo(b, four) }), 3
	default:
		return moves, 0
	}
}

// leastWinning returns the weakest threat that may win in two. Under renju and omok the block of
// a plain four may be forbidden, and an open four ranks as a plain one if it may be a foul.
func leastWinning(b *board.Board) pattern.Threat {
	if b.HasFouls(pattern.Black) {
		return pattern.MakesFour
	}
	return pattern.MakesOpenFour
}

// winsInTwo plays a legal move, since its shape alone does not tell: under caro, one stone may stop two fours.
func winsInTwo(b *board.Board, move board.Pos) bool {
	if b.Threat(b.Turn(), move) < leastWinning(b) {
		return false
	}
	b.Play(move)
	defer b.Undo()
	var blocks [board.MaxBlocks]board.Pos
	_, unstoppable := b.AppendBlocks(blocks[:0])
	return unstoppable && b.Count(b.Turn(), pattern.MakesFive) == 0
}
