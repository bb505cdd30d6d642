package gomocup

import (
	"fmt"
	"slices"

	"gomokubot/game"
)

// position is stones with no history, which is all that a manager need give.
type position struct{ black, white []game.Point }

func positionOf(g game.Game) position {
	var pos position
	for _, p := range g.Stones() {
		side := pos.stones(g.At(p))
		*side = append(*side, p)
	}
	return pos
}

func (pos *position) stones(c game.Color) *[]game.Point {
	if c == game.Black {
		return &pos.black
	}
	return &pos.white
}

// remove reports whether there was a stone on p.
func (pos *position) remove(p game.Point) bool {
	for _, side := range []*[]game.Point{&pos.black, &pos.white} {
		if i := slices.Index(*side, p); i >= 0 {
			*side = slices.Delete(*side, i, i+1)
			return true
		}
	}
	return false
}

// arrange finds an order in which the stones could have been played with no
// win on the way. Order matters, because part of a legal position can be a
// forbidden shape, and part of an overline or of a blocked five is a five.
func (pos position) arrange(empty game.Game) (game.Game, error) {
	if err := pos.checkCounts(); err != nil {
		return empty, err
	}
	// The order given nearly always serves, and trying it costs a fraction of the search for one.
	if g, err := game.New(empty.Rule(), empty.Size(), pos.alternate()...); err == nil && g.Winner() == game.None {
		return g, nil
	}
	order := position{slices.Clone(pos.black), slices.Clone(pos.white)}
	for range len(pos.black) + len(pos.white) + 1 {
		g, stuck := order.interleave(empty)
		if len(stuck) == 0 {
			return g, nil
		}
		// What cannot be played last may be harmless first, or once the opponent has blocked it.
		side, opponent := order.stones(g.Turn()), order.stones(g.Turn().Opponent())
		*side = bringForward(*side, stuck)
		if empty.Rule() == game.Caro {
			*opponent = bringForward(*opponent, slices.DeleteFunc(slices.Clone(*opponent), func(p game.Point) bool { return g.At(p) != game.None }))
		}
	}
	return empty, fmt.Errorf("no unfinished game of %v has these stones: they hold a five or a forbidden shape", empty.Rule())
}

func (pos position) checkCounts() error {
	if lead := len(pos.black) - len(pos.white); lead != 0 && lead != 1 {
		return fmt.Errorf("black has %d stones and white %d: black must have as many, or one more", len(pos.black), len(pos.white))
	}
	return nil
}

// alternate lists the stones of black and white in turn.
func (pos position) alternate() []game.Point {
	moves := make([]game.Point, len(pos.black)+len(pos.white))
	for i := range moves {
		moves[i] = (*pos.stones(game.Black + game.Color(i%2)))[i/2]
	}
	return moves
}

func bringForward(stones, some []game.Point) []game.Point {
	return slices.Concat(some, slices.DeleteFunc(stones, func(p game.Point) bool { return slices.Contains(some, p) }))
}

// interleave plays each side's stones in order, putting off any that is forbidden
// or wins. If a side has only such stones left, it stops and returns them.
func (pos position) interleave(g game.Game) (_ game.Game, stuck []game.Point) {
	left := position{slices.Clone(pos.black), slices.Clone(pos.white)}
	for {
		side := left.stones(g.Turn())
		i := slices.IndexFunc(*side, func(p game.Point) bool {
			next, err := g.Play(p)
			if err != nil || next.Winner() != game.None {
				return false
			}
			g = next
			return true
		})
		if i < 0 {
			return g, *side
		}
		*side = slices.Delete(*side, i, i+1)
	}
}

// parseStones reads rows of x,y and whose stone it is.
func parseStones(rows []line, size int) (own, opponent []game.Point, _ error) {
	for _, row := range rows {
		fields, ok := parseNumbers(row.text, 3)
		if !ok || fields[2] != ownStone && fields[2] != opponentStone {
			return nil, nil, fmt.Errorf("%q is not a stone: write x,y,1 for the engine's and x,y,2 for the opponent's", row.text)
		}
		p, err := pointAt(fields[0], fields[1], size)
		switch {
		case err != nil:
			return nil, nil, err
		case slices.Contains(own, p) || slices.Contains(opponent, p):
			return nil, nil, fmt.Errorf("%s: %w", formatPoint(p, size), game.ErrOccupied)
		case fields[2] == ownStone:
			own = append(own, p)
		default:
			opponent = append(opponent, p)
		}
	}
	return own, opponent, nil
}

// parseBoard reads the lines between BOARD and DONE, with the engine to move.
func parseBoard(rows []line, size int) (position, error) {
	own, opponent, err := parseStones(rows, size)
	if err != nil {
		return position{}, err
	}
	switch len(opponent) - len(own) {
	case 0:
		return position{black: own, white: opponent}, nil
	case 1:
		return position{black: opponent, white: own}, nil
	default:
		return position{}, fmt.Errorf("the engine has %d stones and the opponent %d: the opponent must have as many, or one more", len(own), len(opponent))
	}
}
