package tune

import (
	"encoding/binary"
	"hash/fnv"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/search"
	"gomokubot/ai/internal/solver"
	"gomokubot/ai/internal/train"
	"gomokubot/game"
)

// playedGame is a game of self-play on a board of the default size, with what each search found.
type playedGame struct {
	Rule    game.Rule
	Opening []board.Pos
	Steps   []step
}

// step is a move of a game. A forced one has no Best and no Score.
type step struct {
	Played, Best board.Pos
	Score        int
	// Asides are positions that its search judged on the way.
	Asides []aside
}

// aside is a position so many moves on from one of a game, with what a search of its own found. Nearly all
// that a search judges are worse played than any game, and the network must know such positions too.
type aside struct {
	Moves []board.Pos
	Best  board.Pos
	Score int
}

// hindsight is how much of a position's value is taken from what followed,
// and not from its own search: the λ of TD(λ).
const hindsight = 0.6

// values works back from the end of the game, to give each step its value.
func (r playedGame) values() []float32 {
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

// key identifies a game by its rule and its moves.
func (r playedGame) key() uint64 {
	moves := []byte(r.Rule.String())
	for _, move := range r.Opening {
		moves = binary.BigEndian.AppendUint16(moves, uint16(move))
	}
	for _, s := range r.Steps {
		moves = binary.BigEndian.AppendUint16(moves, uint16(s.Played))
	}
	hash := fnv.New64a()
	hash.Write(moves)
	return hash.Sum64()
}

// positions returns how many were searched.
func (r playedGame) positions() (count int) {
	for _, s := range r.Steps {
		if s.Best != 0 {
			count += 1 + len(s.Asides)
		}
	}
	return count
}

// replayer turns games into lessons, on a board for each rule.
type replayer struct {
	tables func(game.Rule) *eval.Tables
	boards map[game.Rule]*replay
}

type replay struct {
	*board.Board
	fours solver.Fours
	moves [board.MaxPoints]board.Pos
}

func newReplayer(tables func(game.Rule) *eval.Tables) replayer {
	return replayer{tables, map[game.Rule]*replay{}}
}

// teach visits each position that was searched. A lesson's moves last only until the next.
func (p replayer) teach(r playedGame, visit func(*board.Board, train.Lesson)) {
	b := p.boards[r.Rule]
	if b == nil {
		b = &replay{Board: board.New(p.tables(r.Rule), game.DefaultSize)}
		p.boards[r.Rule] = b
	}
	defer b.UndoTo(0)
	b.PlayAll(r.Opening)
	for i, value := range r.values() {
		s, plies := r.Steps[i], b.Plies()
		if s.Best != 0 {
			visit(b.Board, b.lesson(s.Best, s.Score, value))
		}
		for _, a := range s.Asides {
			b.PlayAll(a.Moves)
			visit(b.Board, b.lesson(a.Best, a.Score, float32(eval.Chance(float64(a.Score)))))
			b.UndoTo(plies)
		}
		b.Play(s.Played)
	}
}

func (b *replay) lesson(best board.Pos, score int, value float32) train.Lesson {
	// The search never asks for the value of a win by fours.
	_, plies := b.fours.Win(b.Board, solver.MaxFours)
	l := train.Lesson{Value: value, HasValue: plies == 0}
	if search.PliesToEnd(score) >= 0 {
		l.Best, l.Moves = best, b.movesToRank()
	}
	return l
}

// movesToRank returns the moves that the search would choose among.
func (b *replay) movesToRank() []board.Pos {
	moves, threatened := b.AppendDefences(b.moves[:0])
	if threatened == 0 {
		moves = b.AppendCandidates(moves)
	}
	return b.KeepLegal(moves)
}
