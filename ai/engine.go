// Package ai chooses moves and analyses positions, at a difficulty and within a budget of CPU.
package ai

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/book"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/mcts"
	"gomokubot/ai/internal/network"
	"gomokubot/ai/internal/search"
	"gomokubot/ai/internal/solver"
	"gomokubot/game"
)

// Choose returns a legal move for the side to move, or game.ErrOver. When the
// level's time is up or ctx ends, it returns the best move so far. The seed
// settles slips, oversights and the choice among equal moves.
//
// However little time it has, it takes a five and blocks a four. Unless it slips, overlooks a line, or
// looks only one ply ahead, it also takes a win in two, and avoids a loss in two if any move does.
func Choose(ctx context.Context, g game.Game, level Level, seed uint64) (game.Point, error) {
	e := NewEngine(seed)
	defer e.release()
	return e.Choose(ctx, g, level)
}

// Engine keeps its tables from one move to the next, which saves it work in a
// game. It serves one goroutine at a time.
type Engine struct {
	random *rand.Rand
	// symmetry turns the board at random, which breaks ties differently all through a search.
	symmetry board.Symmetry
	// tables is nil until a search needs them.
	tables *tables
	// board is kept because a new one for each move brings collections, whose pauses a short clock cannot afford.
	board *board.Board
}

// NewEngine returns an engine whose slips and choices among equal moves follow from the seed.
func NewEngine(seed uint64) *Engine {
	e := &Engine{}
	e.Reset(seed)
	return e
}

// Reset makes the engine play as a new one with the seed would, in the memory that it has.
func (e *Engine) Reset(seed uint64) {
	e.random = rand.New(rand.NewPCG(seed, 0))
	e.symmetry = board.Symmetry(e.random.IntN(board.Symmetries))
	if e.tables != nil {
		e.tables.clear()
	}
}

// Prepare does the one-time work for a game's rule and size at a level, which
// would otherwise come out of the time for the first move.
func (e *Engine) Prepare(g game.Game, level Level) {
	eval.Default(g.Rule())
	networkOf(level, g)
	if level.Book {
		book.Default()
	}
	if wanted := layoutOf(level); e.tables == nil || e.tables.layout != wanted {
		e.tables = sharedTables.take(wanted)
	}
	e.tables.prepare(g, level)
}

// release leaves the engine's tables for another to use.
func (e *Engine) release() {
	if e.tables != nil {
		sharedTables.put(e.tables)
		e.tables = nil
	}
}

// Choose is like the package's Choose.
func (e *Engine) Choose(ctx context.Context, g game.Game, level Level) (game.Point, error) {
	limit := limitOf(ctx, level)
	if g.Over() {
		return game.Point{}, game.ErrOver
	}
	if len(g.Stones()) == 0 {
		return g.Center(), nil
	}
	b, moves, forced := e.survey(g)
	if forced {
		return e.point(moves[0], g), nil
	}
	if others := min(level.SlipWidth, len(moves)) - 1; others > 0 && e.random.Float64() < level.SlipChance {
		best := moves[0]
		if level.Depth > 1 {
			best = e.think(g, b, moves, level, limit, 0).Lines[0].Moves[0]
		}
		moves = slices.DeleteFunc(moves, func(p board.Pos) bool { return p == best })
		return e.point(moves[e.random.IntN(others)], g), nil
	}
	if move, misled := e.drawOversight(level).mislead(b, moves); misled {
		return e.point(move, g), nil
	}
	searches := level.Depth > 1 || level.Algorithm == MCTS
	if searches {
		moves = search.Sift(b, moves).Playable()
	}
	if level.Book {
		if known := e.bookMoves(g, moves); len(known) > 0 {
			return known[e.random.IntN(len(known))], nil
		}
	}
	if !searches || len(moves) == 1 {
		return e.point(moves[0], g), nil
	}
	return e.point(e.think(g, b, moves, level, limit, 0).Lines[0].Moves[0], g), nil
}

// bookMoves returns those of the book's moves that are among the given ones.
func (e *Engine) bookMoves(g game.Game, moves []board.Pos) []game.Point {
	return slices.DeleteFunc(book.Default().Moves(g), func(p game.Point) bool {
		return !slices.Contains(moves, board.At(e.symmetry.Apply(p, g.Size())))
	})
}

func limitOf(ctx context.Context, level Level) budget.Limit {
	return budget.Limit{Done: ctx.Done(), Deadline: time.Now().Add(level.Time), Nodes: int64(level.Nodes)}
}

// smallestNetworkBoard is the least size on which the network was measured to beat the linear weights.
const smallestNetworkBoard = 11

// networkOf returns nil for a search that does without.
func networkOf(level Level, g game.Game) *network.Tables {
	if !level.Network || level.Algorithm == MCTS || g.Size() < smallestNetworkBoard {
		return nil
	}
	return network.Default(g.Rule())
}

// survey sets up the board and ranks its moves.
func (e *Engine) survey(g game.Game) (b *board.Board, moves []board.Pos, forced bool) {
	if e.board == nil || e.board.Rule() != g.Rule() || e.board.Size() != g.Size() {
		e.board = board.New(eval.Default(g.Rule()), g.Size())
	}
	b = e.board
	b.Set(g, e.symmetry)
	moves, forced = b.Choices()
	e.rank(b, moves)
	return b, moves, forced
}

// rank sorts moves by the board's Order, equal ones at random.
func (e *Engine) rank(b *board.Board, moves []board.Pos) {
	e.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	b.Rank(moves)
}

func (e *Engine) point(p board.Pos, g game.Game) game.Point {
	return e.symmetry.Inverse().Apply(p.Point(), g.Size())
}

// think searches by the level's algorithm, after the solver if the level has it.
func (e *Engine) think(g game.Game, b *board.Board, moves []board.Pos, level Level, limit budget.Limit, lines int) search.Result {
	e.Prepare(g, level)
	e.tables.used = true
	var proof solver.Proof
	var solverNodes int64
	if level.Solver {
		proof, solverNodes = e.tables.solver.Solve(b, limit.Share(solver.BudgetShare))
		limit = limit.Less(solverNodes)
	}

	var result search.Result
	if level.Algorithm == MCTS {
		result = e.tables.trees.Search(b, moves, mcts.Options{
			Limit: limit, Playout: level.Depth, Candidates: level.Candidates, Threads: level.Threads,
			Lines: lines, Seed: e.random.Uint64(),
		})
	} else {
		result = e.tables.searcher.Search(b, moves, search.Options{
			Limit: limit, Depth: level.Depth, Candidates: level.Candidates, Fours: level.Fours,
			Selective: level.Selective, Network: networkOf(level, g), Threads: level.Threads, Lines: lines,
			Thrifty: level.Thrifty,
		})
	}
	result.Nodes += solverNodes

	// The solver's win need not be the shortest, so it gives way to the search's.
	if won := (search.Line{Moves: proof.Line, Score: search.Win - proof.Plies}); proof.Plies > 0 && won.Score > result.Lines[0].Score {
		others := slices.DeleteFunc(result.Lines, func(l search.Line) bool { return l.Moves[0] == won.Moves[0] })
		result.Lines = append([]search.Line{won}, others[:min(len(others), max(lines, 1)-1)]...)
	}
	return result
}
