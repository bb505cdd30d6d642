// Package record writes games as move lists, SGF and PSQ. It reads those, and the
// records of PlayOK, RenjuNet, C5 and .pos files, and links that hold a game.
package record

import (
	"cmp"
	"slices"

	"gomokubot/game"
)

// Format is a way to write a game down.
type Format string

// The formats. SGF and PSQ are also the extensions of their files.
const (
	Moves Format = "moves"
	SGF   Format = "sgf"
	PSQ   Format = "psq"
)

// The limits of what Read accepts.
const (
	MaxBytes = 256 << 10
	MaxGames = 200
	// MaxDepth bounds SGF's nesting, and allows a variation at every move of a full board.
	MaxDepth = 500
)

// Defaults supply what a file leaves unsaid. The zero value is freestyle on the default board.
type Defaults struct {
	Rule game.Rule
	Size int
	// RuleGiven says that someone asked for Rule. It then holds against every format but an SGF that names its own.
	RuleGiven bool
	// Variations keeps an SGF game's variations and marks, for Record.Tree.
	Variations bool
}

// Record is one game of a file.
type Record struct {
	Game game.Game
	// Foul is the forbidden move with which the side to move lost. Game stops before it.
	Foul *game.Point
	// Forfeit is the taken point with which the side to move lost, in PSQ. Game stops before it.
	Forfeit *game.Point
	// Contradicted says that the game ended on the board otherwise than the
	// file says. The board is trusted.
	Contradicted bool
	// Stated, if set, is the result that the file gives to a game which the board has not decided: the winner, or None for a draw.
	Stated *game.Color
	// Notes say what had to be assumed or left out.
	Notes []Note

	// sgf is as sgfTree.whole, and setupMoves counts the moves of Game that stand for its setup stones.
	sgf        []property
	setupMoves int
}

// For returns the format in which Write gives g: f, except that PSQ has no passes, and yields to SGF.
func (f Format) For(g game.Game) Format {
	if f == PSQ && hasPass(g) {
		return SGF
	}
	return f
}

func hasPass(g game.Game) bool { return slices.Contains(g.Moves(), game.Pass) }

// Write returns g in the format f.For(g); in an unknown one, as Moves.
func Write(g game.Game, f Format) []byte {
	switch f.For(g) {
	case SGF:
		return appendSGF(nil, Sheet{Game: g})
	case PSQ:
		return writePSQ(g)
	default:
		// An empty file is no record, so a game without moves is its result alone.
		return []byte(cmp.Or(FormatList(g.Moves()), "*") + "\n")
	}
}
