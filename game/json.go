package game

import "encoding/json"

// wire is all that a Game needs: the board and the result derive from it.
type wire struct {
	Rule  Rule    `json:"rule"`
	Size  int     `json:"size"`
	Moves []Point `json:"moves,omitempty"`
}

// MarshalJSON writes the rule, the size and the moves.
func (g Game) MarshalJSON() ([]byte, error) {
	return json.Marshal(wire{g.rule, g.board.size, g.moves})
}

// UnmarshalJSON replays what MarshalJSON wrote, and refuses an impossible game.
func (g *Game) UnmarshalJSON(data []byte) error {
	var w wire
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	replayed, err := New(w.Rule, w.Size, w.Moves...)
	if err != nil {
		return err
	}
	*g = replayed
	return nil
}
