package record

import (
	"errors"
	"fmt"
	"slices"

	"gomokubot/game"
	"gomokubot/game/variation"
)

// Omitted is what a record has and its tree does not.
type Omitted struct {
	// Unplayable counts the variations that stop early: at a move that is illegal or out of turn, or at setup stones.
	Unplayable int
	// Moves and Marks are set if there were too many.
	Moves, Marks bool
	Comments     bool
}

// Tree returns the game, shown at its end. If it was read from SGF with Defaults.Variations, the tree has
// its variations too. Triangles, circles, squares, crosses and labels all become marks.
func (r Record) Tree() (variation.Tree, Omitted) {
	b := treeBuilder{tree: variation.New(r.Game).Seek(r.setupMoves), board: transcript{size: r.Game.Size()}, mainLen: r.Game.Len()}
	for _, p := range r.sgf {
		b.read(p)
	}
	main, _ := b.tree.Follow(0)
	return main.Seek(r.Game.Len()), b.omitted
}

// treeBuilder adds SGF's properties to a tree that has the main line already.
type treeBuilder struct {
	tree    variation.Tree
	omitted Omitted
	board   transcript
	mainLen int
	// pastMain is set once the main line has been read, and stopped while the rest of a variation is skipped.
	pastMain, stopped bool
	forks             []fork
	// marks wait for the end of their node, since its move may come after them.
	marks []string
}

// fork is where a variation began, and so where the next one will.
type fork struct {
	number  int
	stopped bool
}

func (b *treeBuilder) read(p property) {
	switch p.name {
	case ";":
		b.endNode()
	case "(":
		b.endNode()
		if b.stopped && b.pastMain {
			b.omitted.Unplayable = max(b.omitted.Unplayable, 1)
		}
		b.forks = append(b.forks, fork{b.tree.Game().Len(), b.stopped})
	case ")":
		b.endNode()
		from := b.forks[len(b.forks)-1]
		b.forks, b.tree, b.stopped, b.pastMain = b.forks[:len(b.forks)-1], b.tree.Seek(from.number), from.stopped, true
	case "B", "W":
		b.stopped = b.stopped || !b.play(p)
	case "AB", "AW", "AE":
		b.setUp(p)
	case "TR", "CR", "SQ", "MA":
		b.marks = append(b.marks, p.plain())
	case "LB":
		b.marks = append(b.marks, fmt.Sprintf("%.2s", p.plain()))
	case "C":
		b.omitted.Comments = b.omitted.Comments || p.plain() != ""
	}
}

func (b *treeBuilder) play(p property) (played bool) {
	g, move := b.tree.Game(), game.Pass
	if !b.pastMain && g.Len() == b.mainLen { // the record's notes tell of a last foul or pass
		return false
	}
	isPoint := len(p.plain()) == 2 && !b.board.isPass(p)
	if isPoint {
		move = b.board.sgfPoint(p.plain())
	}
	next, err := b.tree.Play(move)
	switch {
	case p.name != sgfColors[g.Turn()] || !isPoint && !b.board.isPass(p) || err != nil && !errors.Is(err, variation.ErrFull):
		b.omitted.Unplayable++
	case err != nil:
		b.omitted.Moves = true
	default:
		b.tree, played = next, true
	}
	return played
}

// setUp stops the variations whose stones are not those of the main line.
func (b *treeBuilder) setUp(p property) {
	switch {
	case p.plain() == "" || b.stopped:
	case b.pastMain:
		b.stopped = true
		b.omitted.Unplayable++
	default:
		for i := range b.forks {
			b.forks[i].stopped = true
		}
	}
}

func (b *treeBuilder) endNode() {
	for _, value := range b.marks {
		from, to, ok := b.board.rectangle(value)
		for col := from.Col; ok && !b.stopped && col <= to.Col; col++ {
			for row := to.Row; ok && row <= from.Row; row++ {
				ok = b.mark(game.Point{Col: col, Row: row})
			}
		}
	}
	b.marks = nil
}

func (b *treeBuilder) mark(p game.Point) (fits bool) {
	if slices.Contains(b.tree.Marks(), p) {
		return true
	}
	var err error
	b.tree, err = b.tree.Mark(p)
	b.omitted.Marks = b.omitted.Marks || err != nil
	return err == nil
}
