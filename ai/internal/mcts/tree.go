package mcts

import (
	"math"
	"math/rand/v2"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
)

// exploration weighs a move's looks against its results so far.
const exploration = 1.5

// outcome is a result that needs no more simulations.
type outcome int8

const (
	lost outcome = iota - 1
	open
	won
)

// node is a move. Its reward and outcome are for the side that made it.
type node struct {
	reward  float64
	visits  int32
	prior   float32
	first   int32 // the children are count nodes from first
	count   uint16
	move    board.Pos
	outcome outcome
}

func (n *node) mean(unvisited float64) float64 {
	switch {
	case n.outcome != open:
		return float64(n.outcome+1) / 2
	case n.visits == 0:
		return unvisited
	default:
		return n.reward / float64(n.visits)
	}
}

// tree is one thread's search. Once nodes is full it adds no more, but goes on simulating from its leaves.
type tree struct {
	board   *board.Board
	options Options
	meter   budget.Meter
	random  *rand.Rand
	nodes   []node
	deepest int

	moves   [board.MaxPoints]board.Pos
	weights [board.MaxPoints]float32
}

func (t *tree) children(i int32) []node {
	n := &t.nodes[i]
	return t.nodes[n.first : n.first+int32(n.count)]
}

func (t *tree) grow() {
	onlyMove := t.nodes[0].count == 1 && t.options.Lines == 0
	for !onlyMove && t.nodes[0].outcome == open && !t.meter.Count(1) {
		t.visit(0, 0)
	}
}

// visit is one round of selection, expansion, simulation and backpropagation
// below a node whose move is on the board. It returns the reward for that move.
func (t *tree) visit(i int32, ply int) (reward float64) {
	n := &t.nodes[i]
	t.deepest = max(t.deepest, ply)
	if n.visits == 0 && i > 0 {
		n.outcome = judge(t.board)
	} else if n.count == 0 && n.outcome == open {
		t.adopt(i, plausible(t.board, t.moves[:0]))
	}
	switch {
	case n.outcome != open:
		reward = n.mean(0)
	case n.count == 0:
		reward = 1 - t.simulate(t.options.Playout)
	default:
		child := t.selectChild(i)
		t.meter.Count(1)
		t.board.Play(t.nodes[child].move)
		reward = 1 - t.visit(child, ply+1)
		t.board.Undo()
		n.outcome = outcomeBefore(t.children(i))
	}
	n.visits++
	n.reward += reward
	return reward
}

// selectChild takes the child with the highest upper bound (PUCT).
func (t *tree) selectChild(i int32) int32 {
	parent := &t.nodes[i]
	// An untried move is presumed a little worse than the position.
	unvisited := 0.9 - parent.mean(0.5)
	curiosity := exploration * math.Sqrt(float64(parent.visits+1))
	best, bestBound := 0, math.Inf(-1)
	for j, child := range t.children(i) {
		bound := child.mean(unvisited) + curiosity*float64(child.prior)/float64(child.visits+1)
		if child.outcome != lost && bound > bestBound {
			best, bestBound = j, bound
		}
	}
	return parent.first + int32(best)
}

// adopt expands a node with the best-looking moves, if there is room.
func (t *tree) adopt(i int32, moves []board.Pos) {
	t.board.Rank(moves)
	if t.options.Candidates > 0 {
		moves = moves[:min(len(moves), t.options.Candidates)]
	}
	if len(t.nodes)+len(moves) > cap(t.nodes) {
		return
	}
	t.nodes[i].first, t.nodes[i].count = int32(len(t.nodes)), uint16(len(moves))
	weights, total := t.weigh(moves)
	for j, move := range moves {
		t.nodes = append(t.nodes, node{move: move, prior: weights[j] / total})
	}
}

// outcomeBefore returns the outcome of the move before these: lost if one reply
// wins, and won if all lose.
func outcomeBefore(replies []node) outcome {
	best := lost
	for i := range replies {
		best = max(best, replies[i].outcome)
	}
	return -best
}
