// Package ai chooses moves, at a difficulty and within a budget of CPU.
package ai

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/ai/internal/search"
	"gomokubot/game"
)

// Choose returns a legal move for the side to move, or game.ErrOver. When the
// level's time is up or ctx ends, it returns the best move so far. The seed
// settles slips and the choice among equal moves.
func Choose(ctx context.Context, g game.Game, level Level, seed uint64) (game.Point, error) {
	if g.Over() {
		return game.Point{}, game.ErrOver
	}
	if g.Len() == 0 {
		return g.Center(), nil
	}
	limits := search.Limits{Depth: level.Depth, Candidates: level.Candidates, Deadline: time.Now().Add(level.Time)}
	random := rand.New(rand.NewPCG(seed, 0))
	// Turning the board at random breaks ties differently all through the search.
	symmetry := board.Symmetry(random.IntN(board.Symmetries))
	b := board.From(eval.Default(g.Rule()), g, symmetry)
	moves, forced := rootMoves(b, random)

	move := moves[0]
	if !forced && level.Depth > 1 {
		move = search.Search(ctx, b, search.NewTable(4<<20), moves, limits).Moves[0]
	}
	if others := min(level.SlipWidth, len(moves)) - 1; !forced && others > 0 && random.Float64() < level.SlipChance {
		move = slices.DeleteFunc(moves, func(p board.Pos) bool { return p == move })[random.IntN(others)]
	}
	return symmetry.Inverse().Apply(move.Point(), g.Size()), nil
}

// rootMoves lists the legal moves, the best-looking first. If some make five or
// stop one, they are the only ones, and forced is set.
func rootMoves(b *board.Board, random *rand.Rand) (moves []board.Pos, forced bool) {
	legal := func(moves []board.Pos) []board.Pos {
		moves = slices.DeleteFunc(moves, func(p board.Pos) bool { return !b.IsLegal(p) })
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		search.Rank(b, moves)
		return moves
	}
	for _, side := range []pattern.Side{b.Turn(), b.Turn().Other()} {
		if fives := legal(b.AppendThreats(nil, side, pattern.MakesFive)); len(fives) > 0 {
			return fives, true
		}
	}
	return legal(b.AppendOthers(b.AppendCandidates(nil))), false
}
