package variation

import (
	"slices"

	"gomokubot/game"
)

// Line is the part of a line of play that no earlier line has.
type Line struct {
	// From is the number of the first of the Moves, counted from 1.
	From  int
	Moves []game.Point
}

// Len returns the number of moves from the empty board to the line's end.
func (l Line) Len() int { return l.From - 1 + len(l.Moves) }

// Lines returns every line, the main one first, and the index of the chosen one. An empty tree has one, without moves.
func (t Tree) Lines() (lines []Line, chosen int) {
	lines = []Line{{From: 1}}
	for i := 1; i < len(t.nodes); i++ {
		if t.nodes[i].Number <= t.nodes[i-1].Number {
			lines = append(lines, Line{From: t.nodes[i].Number})
		}
		last := len(lines) - 1
		lines[last].Moves = append(lines[last].Moves, t.nodes[i].Move)
		if i == t.end {
			chosen = last
		}
	}
	return lines, chosen
}

// Follow goes to one of the Lines, and shows the first move in which that differs from the line that was chosen.
// It reports whether there is such a line.
func (t Tree) Follow(line int) (Tree, bool) {
	end := t.firstEnd(0)
	for ; line > 0 && end < t.Len(); line-- {
		end = t.firstEnd(end + 1)
	}
	if line != 0 || end == t.end {
		return t, line == 0
	}
	old, path, shared := t.path(t.end), t.path(end), 0
	for old[shared+1] == path[shared+1] {
		shared++
	}
	t = t.Seek(shared)
	t.end = end
	return t.Seek(shared + 1), true
}

// Promote makes the chosen line the main one. The others keep their order at each fork.
func (t Tree) Promote() Tree {
	path := t.path(t.end)
	for number := len(path) - 1; number > 0; number-- { // the last first, since moving a branch shifts nothing before its fork
		first, from := path[number-1]+1, path[number]
		if to := t.after(from); from > first {
			t.nodes = slices.Concat(t.nodes[:first], t.nodes[from:to], t.nodes[first:from], t.nodes[to:])
		}
	}
	t.at, t.end = t.shown.Len(), len(path)-1
	return t
}
