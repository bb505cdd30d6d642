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
	Binary     Problem = "binary"       // the kind of file, such as RenLib, if it is known
	Link       Problem = "link"         // the host of a link that holds no moves
	Malformed  Problem = "malformed"    // where the syntax breaks, or the end of a file cut short
	OtherGame  Problem = "other-game"   // the tag, such as GM[1]
	BoardSize  Problem = "board-size"   // the size, such as 15x20
	Setup      Problem = "setup"        // the tag whose stones come after a move, or fit no game
	OutOfTurn  Problem = "out-of-turn"  // the move by the wrong side
	BadPoint   Problem = "bad-point"    // the move that names no point of the board
	Taken      Problem = "taken"        // the move onto a stone
	AfterEnd   Problem = "after-end"    // the move after a five or a forbidden move
)

// Problems lists every Problem, so that a translation can be checked against it.
func Problems() []Problem {
	return []Problem{TooLarge, NotARecord, Binary, Link, Malformed, OtherGame, BoardSize, Setup, OutOfTurn, BadPoint, Taken, AfterEnd}
}

func (p Problem) explain() string {
	switch p {
	case TooLarge:
		return fmt.Sprintf("the record is past a limit (%d KiB, %d games, variations %d deep): save the one game alone, without variations",
			MaxBytes>>10, MaxGames, MaxDepth)
	case NotARecord:
		return "this is no game record: give SGF, PSQ or a move list such as h8 i9 g7"
	case Binary:
		return "this is a binary file: unpack it, or save the game as SGF or a move list"
	case Link:
		return "this link holds no moves, and links are never opened: give the game's file, or a link to a gomocalc or renjuportal board"
	case Malformed:
		return "the record is damaged or cut short here: save or copy it again, whole"
	case OtherGame:
		return "the record is of another game: if it is five in a row after all, save it as SGF with GM[4]"
	case BoardSize:
		return fmt.Sprintf("no such board: use a square one of %d to %d lines", game.MinSize, game.MaxSize)
	case Setup:
		return "these setup stones cannot be played as the start of a legal game: check the rule, or enter them as moves"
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
	// and AfterEnd; Game for all but TooLarge, NotARecord and Binary.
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
	if e.Problem == Binary && e.Text != "" {
		place = append(place, e.Text)
	} else if e.Text != "" {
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
	return &Error{Problem: problem, Move: move, Text: excerpt(text)}
}

// excerpt makes the start of a text fit to show.
func excerpt(text string) string {
	printable := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.*s", excerptLength, strings.TrimSpace(text)))
	return strings.Join(strings.Fields(printable), " ")
}
