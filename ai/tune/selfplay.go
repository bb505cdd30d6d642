package tune

import (
	"math/rand/v2"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/search"
	"gomokubot/ai/internal/solver"
	"gomokubot/game"
)

const (
	longestGame = 100
	// evenScore is the largest advantage in an opening that is worth playing out.
	evenScore = 250
	// wanderChance is how often a side plays a move that merely looks good. A search
	// meets far more such positions than well-played ones, so it must judge them too.
	wanderChance = 0.12
	// hindsight is how much of a position's value is taken from what followed,
	// and not from its own search: the λ of TD(λ).
	hindsight = 0.7
)

// player searches the positions of one game.
type player struct {
	board    *board.Board
	searcher *search.Searcher
	nodes    int64
}

func (p player) search() (best search.Line, ranked []board.Pos) {
	ranked, _ = p.board.Choices()
	p.board.Rank(ranked)
	return p.searcher.Search(p.board, ranked, search.Options{
		Limit: budget.Limit{Nodes: p.nodes}, Depth: 64, Fours: solver.MaxFours, Selective: true, Lines: 1,
	}).Lines[0], ranked
}

// open scatters a few stones somewhere on the board until the position is even.
func (p player) open(random *rand.Rand) {
	for {
		stones, width := 2+random.IntN(7), 4+random.IntN(4)
		col, row := random.IntN(game.DefaultSize-width+1), random.IntN(game.DefaultSize-width+1)
		for played := 0; played < stones; {
			at := board.At(game.Point{Col: col + random.IntN(width), Row: row + random.IntN(width)})
			if p.board.IsEmpty(at) {
				p.board.Play(at)
				played++
			}
		}
		if best, _ := p.search(); max(best.Score, -best.Score) <= evenScore {
			return
		}
		for range stones {
			p.board.Undo()
		}
	}
}

// step is a move of a game.
type step struct {
	// sample is nil where the move was forced.
	sample   *sample
	chance   float64
	wandered bool
}

func playGame(tables *eval.Tables, nodes int, random *rand.Rand) []sample {
	p := player{board.New(tables, game.DefaultSize), search.New(1 << 20), int64(nodes)}
	p.open(random)
	var steps []step
	var fours solver.Fours
	for len(steps) < longestGame && p.board.WinsIn() == 0 {
		if blocks, lost := p.board.AppendBlocks(nil); lost {
			break
		} else if len(blocks) > 0 { // one, under the tuned rules
			steps = append(steps, step{})
			p.board.Play(blocks[0])
			continue
		}
		best, ranked := p.search()
		move := best.Moves[0]
		s := step{sample: observe(p.board, move), chance: eval.Chance(float64(best.Score))}
		// The search never asks for the value of a win by fours, and no move is right in a lost position.
		_, plies := fours.Win(p.board, solver.MaxFours)
		s.sample.hasValue, s.sample.hasMove = plies == 0, s.sample.hasMove && search.PliesToEnd(best.Score) >= 0
		if other := ranked[random.IntN(min(6, len(ranked)))]; other != move && random.Float64() < wanderChance {
			move, s.wandered = other, true
		}
		steps = append(steps, s)
		p.board.Play(move)
	}
	return label(steps)
}

// label works back from the end of a game, to give each position its value.
func label(steps []step) (samples []sample) {
	later, known := 0.0, false
	for _, s := range slices.Backward(steps) {
		later = 1 - later
		if s.sample == nil {
			continue
		}
		if decided := s.chance < 1e-9 || s.chance > 1-1e-9; !known || s.wandered || decided {
			later, known = s.chance, true
		}
		later = hindsight*later + (1-hindsight)*s.chance
		s.sample.value = float32(later)
		samples = append(samples, *s.sample)
	}
	return samples
}
