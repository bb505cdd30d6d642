package tune

import (
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/search"
	"gomokubot/ai/internal/solver"
	"gomokubot/ai/internal/train"
	"gomokubot/game"
)

// record is a game of self-play on a board of the default size, with what each search found.
type record struct {
	Rule    game.Rule
	Opening []board.Pos
	Steps   []step
}

// step is a move of a game. A forced one has no Best and no Score.
type step struct {
	Played, Best board.Pos
	Score        int
}

// hindsight is how much of a position's value is taken from what followed,
// and not from its own search: the λ of TD(λ).
const hindsight = 0.7

// values works back from the end of the game, to give each step its value.
func (r record) values() []float32 {
	values := make([]float32, len(r.Steps))
	later, known := 0.0, false
	for i, s := range slices.Backward(r.Steps) {
		later = 1 - later
		if s.Best == 0 {
			continue
		}
		chance := eval.Chance(float64(s.Score))
		if !known || s.Played != s.Best || search.PliesToEnd(s.Score) != 0 {
			later, known = chance, true
		}
		later = hindsight*later + (1-hindsight)*chance
		values[i] = float32(later)
	}
	return values
}

// replay visits each position that was searched.
func (r record) replay(tables *eval.Tables, visit func(*board.Board, train.Lesson)) {
	b, values := board.New(tables, game.DefaultSize), r.values()
	for _, p := range r.Opening {
		b.Play(p)
	}
	var fours solver.Fours
	for i, s := range r.Steps {
		if s.Best != 0 {
			// The search never asks for the value of a win by fours.
			_, plies := fours.Win(b, solver.MaxFours)
			l := train.Lesson{Value: values[i], HasValue: plies == 0, Moves: movesToRank(b)}
			if search.PliesToEnd(s.Score) >= 0 {
				l.Best = s.Best
			}
			visit(b, l)
		}
		b.Play(s.Played)
	}
}

// movesToRank returns the moves that the search would choose among.
func movesToRank(b *board.Board) []board.Pos {
	moves, threatened := b.AppendDefences(nil)
	if threatened == 0 {
		moves = b.AppendCandidates(nil)
	}
	return b.KeepLegal(moves)
}
