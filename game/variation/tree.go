// Package variation holds the lines of play that branch from one empty board, as an immutable value.
package variation

import (
	"errors"
	"slices"

	"gomokubot/game"
)

// The limits of a Tree. The longest game fits.
const (
	// MaxMoves counts the moves of all lines, and once those that they share.
	MaxMoves = 1000
	// MaxMarks is for each position.
	MaxMarks = 16
)

// The reasons, besides the rules', that a change is refused.
var (
	ErrFull         = errors.New("the tree has as many moves as it may")
	ErrTooManyMarks = errors.New("the position has as many marks as it may")
)

// Node is a position, by the move that leads to it.
type Node struct {
	// Number counts the moves up to it. The empty board's is zero, and its Move is game.Pass.
	Number int          `json:"n"`
	Move   game.Point   `json:"move"`
	Marks  []game.Point `json:"marks,omitempty"`
}

// Tree is lines of play, one of which is chosen, and the position on that line which is shown.
// It is safe to copy and to share. Make one with New.
type Tree struct {
	// nodes has each node before those that follow from it, and the main line first. So a branch is one stretch of it.
	nodes []Node
	// at is the node that is shown, and end the last of the chosen line.
	at, end int
	shown   game.Game
}

// New returns a tree whose only line is a game, shown at its end.
func New(g game.Game) Tree {
	nodes := []Node{{Move: game.Pass}}
	for i, p := range g.Moves() {
		nodes = append(nodes, Node{Number: i + 1, Move: p})
	}
	return Tree{nodes: nodes, at: g.Len(), end: g.Len(), shown: g}
}

// Game returns the position that is shown.
func (t Tree) Game() game.Game { return t.shown }

// Len returns the number of moves in the tree.
func (t Tree) Len() int { return len(t.nodes) - 1 }

// Nodes returns the empty board, and after each node its branches in order.
func (t Tree) Nodes() []Node {
	nodes := slices.Clone(t.nodes)
	for i := range nodes {
		nodes[i].Marks = slices.Clone(nodes[i].Marks)
	}
	return nodes
}

// Next returns the moves that the tree has from the position, the main one first.
func (t Tree) Next() (moves []game.Point) {
	for _, child := range t.children(t.at) {
		moves = append(moves, t.nodes[child].Move)
	}
	return moves
}

// Following returns the number of moves, on all lines, that come after the position.
func (t Tree) Following() int { return t.after(t.at) - t.at - 1 }

// Play shows the position after a move. One that the tree lacks begins a new line, or lengthens one that ends here.
// It fails with ErrFull or as game.Game.Play does.
func (t Tree) Play(p game.Point) (Tree, error) {
	next, err := t.shown.Play(p)
	if err != nil {
		return t, err
	}
	child, known := t.child(t.at, p)
	switch {
	case !known && t.Len() >= MaxMoves:
		return t, ErrFull
	case !known:
		child = t.after(t.at)
		t.nodes = slices.Concat(t.nodes[:child], []Node{{Number: next.Len(), Move: p}}, t.nodes[child:])
		t.end = child
	case t.end < child || t.end >= t.after(child):
		t.end = t.firstEnd(child)
	}
	t.at, t.shown = child, next
	return t, nil
}

// Seek shows the position after so many moves of the chosen line, or the nearest that there is.
func (t Tree) Seek(number int) Tree {
	path := t.path(t.end)
	number = min(max(number, 0), len(path)-1)
	t.at, t.shown = path[number], t.shown.Undo(t.shown.Len()-number)
	for _, i := range path[t.shown.Len()+1 : number+1] {
		t.shown, _ = t.shown.Play(t.nodes[i].Move) // it was legal when it was added
	}
	return t
}

// Delete removes the move that is shown with all that follow it, and shows the position before. The empty board stays.
func (t Tree) Delete() Tree {
	if t.at == 0 {
		return t
	}
	from, to := t.at, t.after(t.at)
	t = t.Seek(t.shown.Len() - 1)
	t.nodes = slices.Concat(t.nodes[:from], t.nodes[to:])
	t.end = t.firstEnd(t.at)
	return t
}

// Marks returns the position's marked points, in the order in which they were marked.
func (t Tree) Marks() []game.Point { return slices.Clone(t.nodes[t.at].Marks) }

// Mark marks a point of the position, or takes its mark off. It fails with game.ErrOffBoard or ErrTooManyMarks.
func (t Tree) Mark(p game.Point) (Tree, error) {
	marks := t.Marks()
	switch i := slices.Index(marks, p); {
	case i >= 0:
		return t.withMarks(slices.Delete(marks, i, i+1)), nil
	case !isOn(t.shown, p):
		return t, game.ErrOffBoard
	case len(marks) >= MaxMarks:
		return t, ErrTooManyMarks
	default:
		return t.withMarks(append(marks, p)), nil
	}
}

// ClearMarks takes all marks off the position.
func (t Tree) ClearMarks() Tree { return t.withMarks(nil) }

func (t Tree) withMarks(marks []game.Point) Tree {
	t.nodes = slices.Clone(t.nodes)
	t.nodes[t.at].Marks = marks
	return t
}

func isOn(g game.Game, p game.Point) bool {
	return min(p.Col, p.Row) >= 0 && max(p.Col, p.Row) < g.Size()
}

// after returns where the branch that begins with a node is over.
func (t Tree) after(node int) int {
	i := node + 1
	for i < len(t.nodes) && t.nodes[i].Number > t.nodes[node].Number {
		i++
	}
	return i
}

func (t Tree) children(node int) (children []int) {
	for i := node + 1; i < len(t.nodes) && t.nodes[i].Number > t.nodes[node].Number; i = t.after(i) {
		children = append(children, i)
	}
	return children
}

func (t Tree) child(node int, move game.Point) (child int, ok bool) {
	for _, child := range t.children(node) {
		if t.nodes[child].Move == move {
			return child, true
		}
	}
	return 0, false
}

// firstEnd returns where the main line from a node ends.
func (t Tree) firstEnd(node int) int {
	for node+1 < len(t.nodes) && t.nodes[node+1].Number > t.nodes[node].Number {
		node++
	}
	return node
}

// path returns the nodes from the empty board to one, by their numbers.
func (t Tree) path(node int) []int {
	path := make([]int, t.nodes[node].Number+1)
	for number := len(path) - 1; number > 0; node-- {
		if t.nodes[node].Number == number {
			path[number] = node
			number--
		}
	}
	return path
}
