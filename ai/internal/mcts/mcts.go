// Package mcts is Monte Carlo tree search, guided by the engine's patterns.
// Where alpha-beta takes the move with the best worst case, it takes the move
// that does best over many plausible games, which gives it a style of its own.
package mcts

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"unsafe"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/search"
)

// Options shape a search.
type Options struct {
	Limit budget.Limit
	// Playout is the most plies that a simulation plays before it estimates the position.
	Playout int
	// Candidates, unless zero, is the most children that a node has.
	Candidates int
	// Threads each grow a tree of their own, in an equal part of the memory.
	Threads int
	// Lines is how many moves to report.
	Lines int
	Seed  uint64
}

// Searcher is the memory for a search's trees. It carries nothing from one search to the next.
type Searcher struct{ nodes []node }

// New returns a searcher whose trees take at most the given bytes.
func New(bytes int) *Searcher {
	return &Searcher{make([]node, bytes/int(unsafe.Sizeof(node{})))}
}

// plant returns the room for one of n trees, which holds its root.
func (s *Searcher) plant(i, n int) []node {
	room := len(s.nodes) / n
	if room <= board.MaxPoints { // too little even for the first moves
		return make([]node, 1, 1+board.MaxPoints)
	}
	return append(s.nodes[i*room:i*room:(i+1)*room], node{})
}

// Search returns the most visited of the given moves, which are legal and the
// likeliest first. Its scores are estimates, never proofs.
func (s *Searcher) Search(b *board.Board, moves []board.Pos, options Options) search.Result {
	moves = narrow(b, moves)
	trees := make([]*tree, max(options.Threads, 1))
	var growing sync.WaitGroup
	for i := range trees {
		trees[i] = &tree{
			board: new(*b), options: options, meter: options.Limit.Meter(),
			random: rand.New(rand.NewPCG(options.Seed, uint64(i))),
			nodes:  s.plant(i, len(trees)),
		}
		trees[i].adopt(0, slices.Clone(moves))
		growing.Go(trees[i].grow)
	}
	growing.Wait()
	return report(trees, max(options.Lines, 1))
}

// narrow keeps the plausible ones of the given moves, if there are any.
func narrow(b *board.Board, moves []board.Pos) []board.Pos {
	if b.WinsIn() > 0 && slices.Contains(moves, b.WinningMove()) {
		return []board.Pos{b.WinningMove()}
	}
	kept := slices.DeleteFunc(plausible(b, nil), func(p board.Pos) bool { return !slices.Contains(moves, p) })
	if len(kept) == 0 {
		return moves
	}
	return kept
}

// report adds up the trees' first moves, which all have in the same order.
func report(trees []*tree, lines int) (result search.Result) {
	first := trees[0]
	totals := first.children(0)
	for i, t := range trees {
		result.Nodes += t.meter.Nodes()
		result.Depth = max(result.Depth, t.deepest)
		for j, child := range t.children(0) {
			if i > 0 {
				totals[j].visits += child.visits
				totals[j].reward += child.reward
				totals[j].outcome = cmp.Or(totals[j].outcome, child.outcome)
			}
		}
	}
	slices.SortStableFunc(totals, byMerit)
	for _, n := range totals[:min(lines, len(totals))] {
		chance := min(max(n.mean(0.5), 1e-6), 1-1e-6)
		line := search.Line{Moves: []board.Pos{n.move}, Score: int(eval.Scale * math.Log(chance/(1-chance)))}
		for n.count > 0 {
			n = slices.MinFunc(first.nodes[n.first:n.first+int32(n.count)], byMerit)
			line.Moves = append(line.Moves, n.move)
		}
		result.Lines = append(result.Lines, line)
	}
	return result
}

func byMerit(a, b node) int {
	return cmp.Or(cmp.Compare(b.outcome, a.outcome), cmp.Compare(b.visits, a.visits))
}
