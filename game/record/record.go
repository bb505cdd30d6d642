// Package record reads and writes games as move lists, SGF and PSQ.
package record

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"gomokubot/game"
	"gomokubot/internal/plaintext"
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
}

// Record is one game of a file.
type Record struct {
	Game game.Game
	// Foul is the forbidden move with which the side to move lost. Game stops before it.
	Foul *game.Point
	// Contradicted says that the game ended on the board otherwise than the
	// file says. The board is trusted.
	Contradicted bool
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
		return writeSGF(g)
	case PSQ:
		return writePSQ(g)
	default:
		// An empty file is no record, so a game without moves is its result alone.
		return []byte(cmp.Or(FormatList(g.Moves()), "*") + "\n")
	}
}

// tidy evens out pasted spaces, and drops the byte order marks that joined files have throughout.
var tidy = strings.NewReplacer("\u00a0", " ", "\ufeff", "")

// Read returns every game in data, at least one, whatever its format and
// encoding. One bad game refuses the file. The error is always an *Error.
func Read(data []byte, d Defaults) ([]Record, error) {
	if len(data) > MaxBytes {
		return nil, &Error{Problem: TooLarge}
	}
	d.Size = cmp.Or(d.Size, game.DefaultSize)
	text := strings.TrimRight(tidy.Replace(plaintext.Decode(data)), "\x00\x1a") // padding, and the DOS end of file
	var records []Record
	for t, err := range transcripts(text, d) {
		if len(records) == MaxGames {
			return nil, &Error{Problem: TooLarge}
		}
		var r Record
		if err == nil {
			r, err = t.replay()
		}
		if err != nil {
			return nil, err.inGame(len(records) + 1)
		}
		records = append(records, r)
	}
	if records == nil {
		return nil, refuse(NotARecord, 0, text)
	}
	return records, nil
}

// transcripts goes by the format that starts first, as a comment may quote another.
func transcripts(text string, d Defaults) iter.Seq2[transcript, *Error] {
	sgf, psq := sgfStart.FindStringIndex(text), psqHeader.FindStringIndex(text)
	switch {
	case sgf != nil && (psq == nil || sgf[0] < psq[0]):
		return readSGF(text, d)
	case psq != nil:
		return readPSQ(text, d)
	default:
		return readLists(text, d)
	}
}
