package tune

import (
	"context"
	"math/rand/v2"

	"gomokubot/ai"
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
	// openScore is the advantage from which a game is as good as over.
	openScore = 700
	// openingShare is the part of a move's nodes, one in so many, that judges an opening.
	openingShare = 8
	// playerBytes is ample for a few thousand nodes.
	playerBytes = 1 << 18
	// wanderChance is how often a side plays a move that merely looks good, so that the games have mistakes to punish.
	wanderChance = 0.12
)

// tunedRules are those that weights and books are made for. The others share the general weights, and have no book.
var tunedRules = []game.Rule{game.Freestyle, game.Standard, game.Renju}

// ruleCycle gives renju as many games as freestyle, since each of its sides has weights of its own.
var ruleCycle = []game.Rule{game.Freestyle, game.Renju, game.Standard, game.Renju, game.Freestyle}

// player searches the positions of one game.
type player struct {
	board    *board.Board
	searcher *search.Searcher
	options  search.Options
	// asides makes it also search one of the positions that each move's search has judged.
	asides bool
}

// newPlayer returns one whose searches stop early once ctx has ended.
func newPlayer(ctx context.Context, tables *eval.Tables, nodes int) player {
	return player{board: board.New(tables, game.DefaultSize), searcher: search.New(playerBytes), options: search.Options{
		Limit: budget.Limit{Done: ctx.Done(), Nodes: int64(nodes)}, Depth: ai.MaxDepth, Fours: solver.MaxFours, Selective: true, Lines: 1,
	}}
}

func (p player) search() (best search.Line, ranked []board.Pos) {
	ranked, _ = p.board.Choices()
	p.board.Rank(ranked)
	return p.searcher.Search(p.board, ranked, p.options).Lines[0], ranked
}

// choose searches for a move, and sometimes plays another.
func (p player) choose(random *rand.Rand) step {
	watched, root, judged := p, p.board.Plies(), 0
	var path []board.Pos
	if p.asides {
		watched.options.Judged = func(b *board.Board) {
			if judged++; random.IntN(judged) == 0 { // reservoir sampling: each is as likely to be kept
				path = b.AppendMoves(path[:0], root)
			}
		}
	}
	best, ranked := watched.search()
	s := step{Played: best.Moves[0], Best: best.Moves[0], Score: best.Score}
	if other := ranked[random.IntN(min(6, len(ranked)))]; random.Float64() < wanderChance {
		s.Played = other
	}
	if len(path) > 0 && max(best.Score, -best.Score) < openScore {
		p.board.PlayAll(path)
		best, _ := p.search()
		s.Asides = []aside{{path, best.Moves[0], best.Score}}
		p.board.UndoTo(root)
	}
	return s
}

func (p player) play(random *rand.Rand) playedGame {
	r := playedGame{Rule: p.board.Rule(), Opening: p.open(random, 0, evenScore, p.options.Limit.Nodes/openingShare)}
	for len(r.Steps) < longestGame && p.board.WinsIn() == 0 {
		blocks, lost := p.board.AppendBlocks(nil)
		if lost {
			break
		}
		var s step
		if len(blocks) > 0 { // one, under the tuned rules
			s.Played = blocks[0]
		} else {
			s = p.choose(random)
		}
		r.Steps = append(r.Steps, s)
		p.board.Play(s.Played)
	}
	return r
}

// playAll plays games under the rules of ruleCycle, on every CPU.
func playAll(ctx context.Context, games int, seed uint64, playerOf func(game.Rule) player) ([]playedGame, error) {
	records := make([]playedGame, games)
	return records, inParallel(ctx, games, func(i int) error {
		records[i] = playerOf(ruleCycle[i%len(ruleCycle)]).play(rand.New(rand.NewPCG(seed, uint64(i))))
		return nil
	})
}
