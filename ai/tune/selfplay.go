package tune

import (
	"context"
	"math/rand/v2"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/search"
	"gomokubot/ai/internal/solver"
	"gomokubot/game"
)

const (
	longestGame = 100
	// evenScore is the largest advantage in an opening that is worth playing out,
	// and closeScore in one that can tell two players apart.
	evenScore, closeScore = 250, 120
	// playerBytes is ample for a few thousand nodes.
	playerBytes = 1 << 18
	// wanderChance is how often a side plays a move that merely looks good. A search
	// meets far more such positions than well-played ones, so it must judge them too.
	wanderChance = 0.12
)

// tunedRules are those that weights and books are made for. The others share the general weights, and have no book.
var tunedRules = []game.Rule{game.Freestyle, game.Standard, game.Renju}

// ruleCycle gives renju a double share of the games, since each of its sides has weights of its own.
var ruleCycle = []game.Rule{game.Freestyle, game.Renju, game.Standard, game.Renju, game.Freestyle}

// player searches the positions of one game.
type player struct {
	board    *board.Board
	searcher *search.Searcher
	options  search.Options
}

func newPlayer(tables *eval.Tables, nodes int) player {
	return player{board.New(tables, game.DefaultSize), search.New(playerBytes), search.Options{
		Limit: budget.Limit{Nodes: int64(nodes)}, Depth: 64, Fours: solver.MaxFours, Selective: true, Lines: 1,
	}}
}

func (p player) search() (best search.Line, ranked []board.Pos) {
	ranked, _ = p.board.Choices()
	p.board.Rank(ranked)
	return p.searcher.Search(p.board, ranked, p.options).Lines[0], ranked
}

// open scatters a few stones somewhere on the board until the position is even.
func (p player) open(random *rand.Rand, even int) (stones []board.Pos) {
	for {
		count, width := 2+random.IntN(7), 4+random.IntN(4)
		col, row := random.IntN(game.DefaultSize-width+1), random.IntN(game.DefaultSize-width+1)
		for stones = stones[:0]; len(stones) < count; {
			at := board.At(game.Point{Col: col + random.IntN(width), Row: row + random.IntN(width)})
			if p.board.IsEmpty(at) {
				p.board.Play(at)
				stones = append(stones, at)
			}
		}
		if best, _ := p.search(); max(best.Score, -best.Score) <= even {
			return stones
		}
		for range stones {
			p.board.Undo()
		}
	}
}

func (p player) play(random *rand.Rand) record {
	r := record{Rule: p.board.Rule(), Opening: p.open(random, evenScore)}
	for len(r.Steps) < longestGame && p.board.WinsIn() == 0 {
		blocks, lost := p.board.AppendBlocks(nil)
		if lost {
			break
		}
		var s step
		if len(blocks) > 0 { // one, under the tuned rules
			s.Played = blocks[0]
		} else {
			best, ranked := p.search()
			s = step{Played: best.Moves[0], Best: best.Moves[0], Score: best.Score}
			if other := ranked[random.IntN(min(6, len(ranked)))]; random.Float64() < wanderChance {
				s.Played = other
			}
		}
		r.Steps = append(r.Steps, s)
		p.board.Play(s.Played)
	}
	return r
}

// playAll plays games under each tuned rule in turn, on every CPU.
func playAll(ctx context.Context, games int, seed uint64, newPlayer func(game.Rule) player) ([]record, error) {
	records := make([]record, games)
	return records, inParallel(ctx, games, func(i int) error {
		records[i] = newPlayer(ruleCycle[i%len(ruleCycle)]).play(rand.New(rand.NewPCG(seed, uint64(i))))
		return nil
	})
}
