package coach

import (
	"slices"

	"gomokubot/ai"
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// natural returns the moves of a line to show: a proof with the defence that a person would
// try, or the start of an estimate. To the engine all moves that lose equally fast are alike.
func (s searcher) natural(g game.Game, line ai.Line, nodes int) []game.Point {
	if line.Forced == 0 {
		return line.Moves[:min(len(line.Moves), shownEstimate)]
	}
	defender := g.Turn()
	if line.Forced > 0 {
		defender = defender.Opponent()
	}
	var shown []game.Point
	for rest := line.Moves; !g.Over(); rest = rest[1:] {
		if len(rest) == 0 { // the defence was changed, or the line stopped where the engine's table knew the result
			next := s.best(g, nodes)
			if next.Forced <= 0 && g.Turn() != defender {
				break
			}
			rest = next.Moves
		}
		if g.Turn() == defender {
			if move := naturalDefence(g, rest[0]); move != rest[0] {
				rest = []game.Point{move}
			}
		}
		shown = append(shown, rest[0])
		g, _ = g.Play(rest[0])
	}
	return shown
}

// naturalDefence returns the engine's move in a lost position if a person might play it, and
// otherwise the best-looking one of those that leave the least danger.
func naturalDefence(g game.Game, move game.Point) game.Point {
	b := board.From(eval.Default(g.Rule()), g, 0)
	tries := b.KeepLegal(b.AppendCandidates(nil))
	if len(tries) == 0 || isNatural(b, board.At(move)) {
		return move
	}
	b.Rank(tries)
	return slices.MinFunc(tries, func(p, q board.Pos) int { return slices.Compare(dangerAfter(b, p), dangerAfter(b, q)) }).Point()
}

// isNatural reports whether a move meets the most pressing threat, or makes one that comes first.
func isNatural(b *board.Board, move board.Pos) bool {
	attacker := b.Turn().Other()
	before, after, makes := dangerFrom(b, attacker), dangerAfter(b, move), b.Threat(b.Turn(), move)
	switch pressing := slices.IndexFunc(before, func(threats int) bool { return threats > 0 }); {
	case pressing < 0:
		return makes >= pattern.MakesOpenThree || b.Threat(attacker, move) >= pattern.MakesTwo
	case after[pressing] < before[pressing]:
		return true
	case pressing == doubleThrees:
		return makes >= pattern.MakesOpenThree
	default:
		return pressing != fives && makes >= pattern.MakesFour
	}
}

// danger counts the points on which a side would make each kind of threat.
type danger []int

// The kinds, the most pressing first.
const (
	fives = iota
	openFours
	doubleFours
	fourThrees
	doubleThrees
)

func dangerFrom(b *board.Board, side pattern.Side) danger {
	return danger{
		fives:        b.Count(side, pattern.MakesFive),
		openFours:    straightFours(b, side),
		doubleFours:  b.Count(side, pattern.MakesOpenFour),
		fourThrees:   b.Count(side, pattern.MakesFourThree),
		doubleThrees: b.Count(side, pattern.MakesDoubleThree),
	}
}

// dangerAfter returns what the side to move still faces after a move.
func dangerAfter(b *board.Board, move board.Pos) danger {
	b.Play(move)
	defer b.Undo()
	return dangerFrom(b, b.Turn())
}
