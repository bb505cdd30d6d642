package mcts

import (
	"math"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
)

// judge returns the outcome of the move just made, if the threats decide it.
func judge(b *board.Board) outcome {
	if b.WinsIn() > 0 {
		return lost
	}
	var blocks [board.MaxBlocks]board.Pos
	if _, unstoppable := b.AppendBlocks(blocks[:0]); unstoppable {
		return won
	}
	return open
}

// plausible lists the legal moves worth trying: the blocks of a four, the
// answers to a threat, or else whatever builds or hinders something.
func plausible(b *board.Board, moves []board.Pos) []board.Pos {
	if blocks, lost := b.AppendBlocks(moves); lost || len(blocks) > 0 {
		return blocks
	}
	moves, _ = b.AppendDefences(moves)
	if moves = b.KeepLegal(moves); len(moves) == 0 {
		moves = b.KeepLegal(b.AppendCandidates(moves))
	}
	return moves
}

// simulate plays plausible moves at random, and returns the result for the side to move.
func (t *tree) simulate(plies int) float64 {
	b := t.board
	if result := judge(b); result != open {
		return float64(1-result) / 2
	}
	if plies == 0 {
		return eval.Chance(float64(b.Evaluate()))
	}
	moves := plausible(b, t.moves[:0])
	if len(moves) == 0 {
		return 0.5
	}
	weights, total := t.weigh(moves)
	pick, at := t.random.Float32()*total, 0
	for ; at < len(moves)-1 && pick >= weights[at]; at++ {
		pick -= weights[at]
	}
	t.meter.Count(1)
	b.Play(moves[at])
	result := 1 - t.simulate(plies-1)
	b.Undo()
	return result
}

// odds holds how likely a move is, against the best-looking one, by how far its order lags.
var odds = func() (table [128]float32) {
	for lag := range table {
		table[lag] = float32(math.Exp(-float64(lag) / eval.OrderScale))
	}
	return table
}()

// weigh returns how likely each move is, and the sum.
func (t *tree) weigh(moves []board.Pos) (weights []float32, total float32) {
	weights = t.weights[:len(moves)]
	top := float32(math.MinInt16)
	for i, move := range moves {
		weights[i] = float32(t.board.Order(move))
		top = max(top, weights[i])
	}
	for i, order := range weights {
		weights[i] = odds[min(int(top-order), len(odds)-1)]
		total += weights[i]
	}
	return weights, total
}
