package variation

import (
	"encoding/json"
	"errors"
	"slices"

	"gomokubot/game"
)

type wire struct {
	Rule  game.Rule `json:"rule"`
	Size  int       `json:"size"`
	Nodes []Node    `json:"nodes"`
	// End is the index of the chosen line's last node, and Shown a number of moves along that line.
	End   int `json:"end"`
	Shown int `json:"shown"`
}

var errNoTree = errors.New("the nodes are no tree")

// MarshalJSON writes the board, the nodes and what is shown.
func (t Tree) MarshalJSON() ([]byte, error) {
	return json.Marshal(wire{t.shown.Rule(), t.shown.Size(), t.nodes, t.end, t.shown.Len()})
}

// UnmarshalJSON replays what MarshalJSON wrote, and refuses an impossible tree.
func (t *Tree) UnmarshalJSON(data []byte) error {
	var w wire
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	empty, err := game.New(w.Rule, w.Size)
	if err != nil {
		return err
	}
	read := Tree{nodes: w.Nodes, end: w.End, shown: empty}
	if w.End < 0 || w.End >= len(w.Nodes) || w.Nodes[0].Number != 0 || read.firstEnd(w.End) != w.End {
		return errNoTree
	}
	g := empty
	for i, node := range w.Nodes {
		if slices.ContainsFunc(node.Marks, func(p game.Point) bool { return !isOn(g, p) }) {
			return game.ErrOffBoard
		}
		if i == 0 {
			continue
		}
		if node.Number < 1 || node.Number > g.Len()+1 {
			return errNoTree
		}
		if g, err = g.Undo(g.Len() + 1 - node.Number).Play(node.Move); err != nil {
			return err
		}
	}
	*t = read.Seek(w.Shown)
	return nil
}
