package record

import (
	"errors"
	"fmt"

	"gomokubot/game"
)

// transcript is what a file says of one game, before the rules have judged it.
type transcript struct {
	rule  game.Rule
	size  int
	moves []move
	// hasResult says that the file gives a result: winner, or None for a draw.
	hasResult bool
	winner    game.Color
}

type move struct {
	point game.Point
	text  string // as the file has it
}

// fromTop returns the point that SGF and PSQ count from 0 at the top left.
func fromTop(x, y, size int) game.Point { return game.Point{Col: x, Row: size - 1 - y} }

func (t transcript) replay() (Record, *Error) {
	g, err := game.New(t.rule, t.size)
	if err != nil {
		return Record{}, refuse(BoardSize, 0, fmt.Sprintf("%dx%[1]d", t.size))
	}
	r := Record{Game: g}
	for i, m := range t.moves {
		next, err := r.Game.Play(m.point)
		switch {
		case r.Foul != nil, errors.Is(err, game.ErrOver):
			return Record{}, refuse(AfterEnd, i+1, m.text)
		case errors.Is(err, game.ErrOffBoard):
			return Record{}, refuse(BadPoint, i+1, m.text)
		case errors.Is(err, game.ErrOccupied):
			return Record{}, refuse(Taken, i+1, m.text)
		case errors.As(err, new(game.FoulError)):
			r.Foul = &m.point
		case err != nil: // more passes than points
			return Record{}, refuse(Malformed, 0, m.text)
		default:
			r.Game = next
		}
	}
	// An unfinished board contradicts nothing: players resign and agree to draws.
	if r.Foul != nil {
		r.Contradicted = t.hasResult && t.winner != r.Game.Turn().Opponent()
	} else if r.Game.Over() {
		r.Contradicted = t.hasResult && t.winner != r.Game.Winner()
	}
	return r, nil
}

// noteResult takes a result as a list or SGF spells it. Others, such as "*" and "Void", say nothing.
func (t *transcript) noteResult(result string) {
	switch result {
	case "b", "black", "1-0":
		t.hasResult, t.winner = true, game.Black
	case "w", "white", "0-1":
		t.hasResult, t.winner = true, game.White
	case "0", "draw", "1/2-1/2", "1⁄2-1⁄2":
		t.hasResult, t.winner = true, game.None
	}
}
