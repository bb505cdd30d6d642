// Package game holds the rules of Gomoku. It is pure: no I/O, clock or goroutine.
package game

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// The reasons, besides a FoulError, that a move is refused.
var (
	ErrOver     = errors.New("the game is over")
	ErrOffBoard = errors.New("the point is off the board")
	ErrOccupied = errors.New("the point is taken")
	// ErrTooManyPasses keeps a game's length in proportion to its board.
	ErrTooManyPasses = errors.New("the game has more passes than its board has points")
)

// FoulError refuses a move that the rule forbids. Match it with errors.Is or errors.As.
type FoulError struct{ Foul Foul }

func (e FoulError) Error() string { return "the point is forbidden to black (" + e.Foul.String() + ")" }

// whiteFoulError is a FoulError that names the other side.
type whiteFoulError struct{ FoulError }

func (e whiteFoulError) Error() string {
	return "the point is forbidden to white (" + e.Foul.String() + ")"
}
func (e whiteFoulError) Unwrap() error { return e.FoulError }

// MoveError is the move at which New stopped. Number counts from 1.
type MoveError struct {
	Number int
	Point  Point
	Err    error
}

func (e MoveError) Error() string { return fmt.Sprintf("move %d, %v: %v", e.Number, e.Point, e.Err) }
func (e MoveError) Unwrap() error { return e.Err }

// Game is a position and the moves that led to it. It is an immutable value,
// safe to copy and to share. Make one with New.
type Game struct {
	rule   Rule
	board  board
	moves  []Point
	passes int
	over   bool
	winner Color
	line   run
}

// New returns the game after the given moves, black's first.
func New(rule Rule, size int, moves ...Point) (Game, error) {
	if !slices.Contains(Rules(), rule) {
		return Game{}, fmt.Errorf("unknown rule %v", rule)
	}
	if size < MinSize || size > MaxSize {
		return Game{}, fmt.Errorf("no board has size %d: use %d to %d", size, MinSize, MaxSize)
	}
	g := Game{rule: rule, board: board{size: size}, moves: make([]Point, 0, len(moves))}
	for i, p := range moves {
		if err := g.place(p); err != nil {
			return Game{}, MoveError{Number: i + 1, Point: p, Err: err}
		}
	}
	return g, nil
}

// Play returns the game after the side to move plays p, which may be Pass.
func (g Game) Play(p Point) (Game, error) {
	g.moves = slices.Clip(g.moves) // other games may share the spare capacity
	err := g.place(p)
	return g, err
}

// Undo returns the game n moves earlier, and at most back to the empty board.
func (g Game) Undo(n int) Game {
	if n <= 0 {
		return g
	}
	kept := max(len(g.moves)-n, 0)
	for _, p := range g.moves[kept:] {
		if p == Pass {
			g.passes--
		} else {
			g.board.set(p, None)
		}
	}
	return Game{rule: g.rule, board: g.board, moves: g.moves[:kept], passes: g.passes}
}

func (g *Game) place(p Point) error {
	if p == Pass && !g.over {
		if g.passes >= g.board.size*g.board.size {
			return ErrTooManyPasses
		}
		g.passes++
		g.moves = append(g.moves, p)
		g.over = !g.hasLegalMove()
		return nil
	}
	if err := g.check(p); err != nil {
		return err
	}
	mover := g.Turn()
	g.board.set(p, mover)
	g.moves = append(g.moves, p)
	for _, direction := range directions {
		if r := g.board.runThrough(p, direction, mover); g.rule.wins(&g.board, r, mover) {
			g.over, g.winner, g.line = true, mover, r
			return nil
		}
	}
	g.over = !g.hasLegalMove()
	return nil
}

func (g *Game) check(p Point) error {
	switch {
	case g.over:
		return ErrOver
	case !p.within(g.board.size):
		return ErrOffBoard
	case !g.board.holds(p, None):
		return ErrOccupied
	}
	mover := Black + Color(len(g.moves)%2) // Turn would copy the game
	switch foul := g.rule.foul(&g.board, p, mover); {
	case foul == NoFoul:
		return nil
	case mover == White:
		return whiteFoulError{FoulError{foul}}
	default:
		return FoulError{foul}
	}
}

// hasLegalMove is false on a full board, and when the side to move has only forbidden points left.
func (g *Game) hasLegalMove() bool {
	for p := range points(g.board.size) {
		if g.check(p) == nil {
			return true
		}
	}
	return false
}

// points yields a board's points from a1, column by column.
func points(size int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for i := range size * size {
			if !yield(Point{i / size, i % size}) {
				return
			}
		}
	}
}

// Rule returns the rule in play.
func (g Game) Rule() Rule { return g.rule }

// Size returns the number of lines in each direction.
func (g Game) Size() int { return g.board.size }

// Center returns the middle point; on an even board, the upper right of the four.
func (g Game) Center() Point { return Point{g.board.size / 2, g.board.size / 2} }

// Len returns the number of moves played.
func (g Game) Len() int { return len(g.moves) }

// Moves returns the moves in order, black's first. A Pass is one of them.
func (g Game) Moves() []Point { return slices.Clone(g.moves) }

// Stones returns the moves without the passes.
func (g Game) Stones() []Point {
	return slices.DeleteFunc(g.Moves(), func(p Point) bool { return p == Pass })
}

// Last returns the latest move, if there is one. It may be Pass.
func (g Game) Last() (Point, bool) {
	if len(g.moves) == 0 {
		return Point{}, false
	}
	return g.moves[len(g.moves)-1], true
}

// At returns the stone on p: None if p is empty or off the board.
func (g Game) At(p Point) Color {
	if !p.within(g.board.size) {
		return None
	}
	return g.board.cells[p.Row*MaxSize+p.Col]
}

// Turn returns the side that moves next, or would if the game were not over.
func (g Game) Turn() Color { return Black + Color(len(g.moves)%2) }

// Over reports whether a side has won or no move is left.
func (g Game) Over() bool { return g.over }

// Winner returns the side that made five: None in a draw or an unfinished game.
func (g Game) Winner() Color { return g.winner }

// WinningLine returns the winner's stones from one end of the line to the other.
func (g Game) WinningLine() []Point { return g.line.points() }

// MadeOverline reports whether the last move made more than five in a row and did not win.
func (g Game) MadeOverline() bool {
	return g.madeInVain(func(r run) bool { return r.length > five })
}

// MadeBlockedFive reports whether the last move made exactly five that did not
// win, because under caro and caro6 the opponent's stones stand at both ends.
func (g Game) MadeBlockedFive() bool {
	return g.madeInVain(func(r run) bool { return r.length == five })
}

// madeInVain reports whether the last move made such a line and did not win.
func (g Game) madeInVain(matches func(run) bool) bool {
	last, ok := g.Last()
	if !ok || last == Pass || g.winner != None {
		return false
	}
	return slices.ContainsFunc(directions[:], func(direction Point) bool {
		return matches(g.board.runThrough(last, direction, g.At(last)))
	})
}

// Legal lists the points that the side to move may play, column by column.
func (g Game) Legal() []Point {
	var legal []Point
	for p := range points(g.board.size) {
		if g.check(p) != nil {
			continue
		}
		if legal == nil {
			legal = make([]Point, 0, g.board.size*g.board.size)
		}
		legal = append(legal, p)
	}
	return legal
}

// Restricted returns the side whose points Forbidden lists: under renju black, whichever
// side is to move; under omok the side to move; and otherwise None.
func (g Game) Restricted() Color {
	for _, c := range [2]Color{g.Turn(), Black} {
		if g.rule.Restricts(c) {
			return c
		}
	}
	return None
}

// Forbidden lists the points that are forbidden to the Restricted side, column by column. A finished game has none.
func (g Game) Forbidden() []Point {
	side := g.Restricted()
	if side == None || g.over {
		return nil
	}
	var forbidden []Point
	for p := range points(g.board.size) {
		if g.board.holds(p, None) && g.rule.foul(&g.board, p, side) != NoFoul {
			forbidden = append(forbidden, p)
		}
	}
	return forbidden
}
