package board

import (
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
)

// MaxEvaluation bounds Evaluate, to keep it apart from the scores of won games.
const MaxEvaluation = 6000

// Evaluate estimates the position for the side to move, in eval.Scale.
func (b *Board) Evaluate() int {
	value, _, _ := b.Survey()
	return value
}

// Survey returns Evaluate, and the best threat short of five that the side to move and
// its opponent could make, which is pattern.Nothing if it is too weak to count.
func (b *Board) Survey() (value int, bestOwn, bestOpponent pattern.Threat) {
	side := b.Turn()
	own, opponent, weights := &b.counts[side], &b.counts[side^1], &b.tables.Count[side]
	value = int(b.value[side])
	for t := eval.LeastCounted; t < pattern.MakesFive; t++ {
		value += int(weights[eval.Own][t][min(own[t], eval.MostCounted)] + weights[eval.Opponent][t][min(opponent[t], eval.MostCounted)])
		if own[t] != 0 {
			bestOwn = t
		}
		if opponent[t] != 0 {
			bestOpponent = t
		}
	}
	value += int(b.tables.Best[side][bestOwn%16][bestOpponent%16])
	return min(max(value, -MaxEvaluation), MaxEvaluation), bestOwn, bestOpponent
}

// PointsValue returns the part of Evaluate that the points' shapes would give if a side were to move.
func (b *Board) PointsValue(side pattern.Side) int { return int(b.value[side&1]) }

// distances holds eval.Distance for every difference of two positions.
var distances = func() (table [2 * Cells]uint8) {
	for i := range table {
		table[i] = eval.Distances - 1
	}
	for up := -4; up <= 4; up++ {
		for across := -4; across <= 4; across++ {
			table[Cells+up*stride+across] = uint8(eval.Distance(across, up))
		}
	}
	return table
}()

// Distance returns the eval.Distance of two points. The zero Pos is far from every point.
func Distance(p, q Pos) int { return int(distances[(Cells+p-q)%(2*Cells)] % eval.Distances) }

// Order rates a move for the side to move, in eval.OrderScale, without playing it.
func (b *Board) Order(p Pos) int {
	side := b.Turn()
	near := &b.tables.Near[side]
	return b.entries[p%Cells].Order(side, 2) + int(near[eval.Own][Distance(p, b.last[side])]+near[eval.Opponent][Distance(p, b.last[side^1])])
}

// Rate returns the threat that a side's code stands for, and its part in the Order of a point that has it.
func (b *Board) Rate(side pattern.Side, code pattern.Code) (threat pattern.Threat, order int) {
	entry := b.tables.Entries[side&1][code]
	return entry.Threat(side), entry.Order(b.Turn(), 1)
}

// AddOrders adds each move's Order to its place in orders.
func (b *Board) AddOrders(orders []int32, moves []Pos) {
	side := b.Turn()
	near, own, opponent := &b.tables.Near[side], b.last[side], b.last[side^1]
	for i, p := range moves {
		orders[i] += int32(b.entries[p%Cells].Order(side, 2)) + int32(near[eval.Own][Distance(p, own)]+near[eval.Opponent][Distance(p, opponent)])
	}
}

// WinsIn returns in how many plies the side to move surely wins, if the counts
// of threats alone prove it, and otherwise 0.
func (b *Board) WinsIn() int {
	side := b.Turn()
	own := &b.counts[side]
	switch {
	case own[pattern.MakesFive] > 0:
		return 1
	case b.counts[side^1][pattern.MakesFive] > 0:
		return 0
	case own[pattern.MakesOpenFour]|own[pattern.MakesFourThree]|own[pattern.MakesDoubleThree] == 0 || b.mayRunOut(side^1):
		return 0
	case own[pattern.MakesOpenFour] > 0:
		return 3
	case b.HasFouls(side) || b.CanMakeFour(side^1): // a three may be false, or come too late
		return 0
	default:
		return 5
	}
}

// WinningMove returns the move behind a result of WinsIn.
func (b *Board) WinningMove() Pos {
	for _, t := range [...]pattern.Threat{pattern.MakesFive, pattern.MakesOpenFour, pattern.MakesFourThree} {
		if b.Count(b.turn, t) > 0 {
			return b.Find(b.turn, t)
		}
	}
	return b.Find(b.turn, pattern.MakesDoubleThree)
}
