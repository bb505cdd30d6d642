package record

import (
	"fmt"
	"strings"
	"unicode"

	"gomokubot/game"
)

// Problem is a reason that a record is refused.
type Problem string

// The problems, and what Error.Text holds for each.
const (
	TooLarge   Problem = "too-large"    // past MaxBytes, MaxGames or MaxDepth; no text
	NotARecord Problem = "not-a-record" // how the file starts, which may be nothing
	Malformed  Problem = "malformed"    // where the syntax breaks, or the end of a file cut short
	OtherGame  Problem = "other-game"   // the tag, such as GM[1]
	BoardSize  Problem = "board-size"   // the size, such as 15x20
	Setup      Problem = "setup"        // the tag that places or removes stones
	OutOfTurn  Problem = "out-of-turn"  // the move by the wrong side
	BadPoint   Problem = "bad-point"    // the move that names no point of the board
	Taken      Problem = "taken"        // the move onto a stone
	AfterEnd   Problem = "after-end"    // the move after a five or a forbidden move
)

// Problems lists every Problem, so that a translation can be checked against it.
func Problems() []Problem {
	return []Problem{TooLarge, NotARecord, Malformed, OtherGame, BoardSize, Setup, OutOfTurn, BadPoint, Taken, AfterEnd}
}

func (p Problem) explain() string {
	switch p {
	case TooLarge:
		return fmt.Sprintf("the record is past a limit (%d KiB, %d games, variations %d deep): save the one game alone, without variations",
			MaxBytes>>10, MaxGames, MaxDepth)
	case NotARecord:
		return "this is no game record: give SGF, PSQ or a move list such as h8 i9 g7"
	case Malformed:
		return "the record is damaged or cut short here: save or copy it again, whole"
	case OtherGame:
		return "the record is of another game: Gomoku and renju are GM[4]"
	case BoardSize:
		return fmt.Sprintf("no such board: use a square one of %d to %d lines", game.MinSize, game.MaxSize)
	case Setup:
		return "setup stones have no order: enter them as moves"
	case OutOfTurn:
		return "black starts and the sides alternate: mend the record or end it before this move"
	case BadPoint:
		return "this is no point of the board: check the move and the board's size"
	case Taken:
		return "the point is taken: check the move, and end each game of a list with its result or *"
	case AfterEnd:
		return "the game had ended by five in a row or a forbidden move: check the rule, or end the record before this move"
	default:
		return string(p)
	}
}

// Error says why a record is refused, and where.
type Error struct {
	Problem Problem
	// Game and Move count from 1. Move is set for OutOfTurn, BadPoint, Taken
	// and AfterEnd; Game for all but TooLarge and NotARecord.
	Game, Move int
	// Text is the offending text as the file has it: short, printable, on one line.
	Text string
}

func (e *Error) Error() string {
	var place []string
	if e.Game > 1 {
		place = append(place, fmt.Sprint("game ", e.Game))
	}
	if e.Move > 0 {
		place = append(place, fmt.Sprint("move ", e.Move))
	}
	if e.Text != "" {
		place = append(place, `"`+e.Text+`"`)
	}
	if place == nil {
		return e.Problem.explain()
	}
	return strings.Join(place, ", ") + ": " + e.Problem.explain()
}

const excerptLength = 20

// refuse leaves Game for the caller that counts games.
func refuse(problem Problem, move int, text string) *Error {
	excerpt := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.*s", excerptLength, strings.TrimSpace(text)))
	return &Error{Problem: problem, Move: move, Text: strings.Join(strings.Fields(excerpt), " ")}
}

func (e *Error) inGame(n int) *Error {
	if e.Problem != TooLarge && e.Problem != NotARecord {
		e.Game = n
	}
	return e
}
