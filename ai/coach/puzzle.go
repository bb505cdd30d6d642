package coach

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"gomokubot/game"
	"gomokubot/game/record"
)

// Difficulty groups puzzles by the length of their win.
type Difficulty string

// Difficulties lists them, the easiest first.
func Difficulties() []Difficulty { return []Difficulty{"easy", "medium", "hard", "master"} }

// Puzzle is a position in which the side to move has a proved win.
type Puzzle struct {
	Game game.Game
	// WinIn is how many moves the shortest known win takes, the five included.
	WinIn int
}

// Difficulty is easy for wins in 2 or 3, medium to 5, hard to 8, and master beyond.
func (p Puzzle) Difficulty() Difficulty {
	for i, longest := range []int{3, 5, 8} {
		if p.WinIn <= longest {
			return Difficulties()[i]
		}
	}
	return Difficulties()[3]
}

func (p Puzzle) String() string {
	return fmt.Sprint(p.Game.Rule(), " ", p.WinIn, " ", strings.ReplaceAll(record.FormatList(p.Game.Moves()), " ", ""))
}

// shippedPuzzles is made by `gomoku-bot tune puzzles`: a line for each, as Puzzle.String writes it.
//
//go:embed puzzles.txt
var shippedPuzzles string

var puzzleLines = sync.OnceValue(func() []string { return strings.Split(strings.TrimSpace(shippedPuzzles), "\n") })

// PuzzleCount returns how many puzzles there are: as many of each difficulty.
func PuzzleCount() int { return len(puzzleLines()) }

// PuzzleAt returns a puzzle by its number from 0, which wraps around. The difficulties take turns.
func PuzzleAt(number int) Puzzle {
	p, err := parsePuzzle(puzzleLines()[number%PuzzleCount()])
	if err != nil {
		panic(err) // the file is part of the binary
	}
	return p
}

func parsePuzzle(line string) (p Puzzle, err error) {
	var name, list string
	var rule game.Rule
	if _, err := fmt.Sscan(line, &name, &p.WinIn, &list); err != nil {
		return p, err
	}
	if err := rule.UnmarshalText([]byte(name)); err != nil {
		return p, err
	}
	moves, err := record.ParseList(list, game.DefaultSize)
	if err == nil {
		p.Game, err = game.New(rule, game.DefaultSize, moves...)
	}
	return p, err
}
