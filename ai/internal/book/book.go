// Package book holds opening moves that the engine has searched at length.
// A position has several equally good moves where it can, so that a line which
// beat the engine once is unlikely to come up again.
package book

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"gomokubot/ai/internal/board"
	"gomokubot/game"
	"gomokubot/game/record"
)

// Size is the one board size that the book covers.
const Size = game.DefaultSize

// Book maps each position, turned to its canonical side, to its moves.
type Book map[string][]game.Point

//go:embed book.txt
var shipped string

// Default returns the book that `gomoku-bot tune book` made.
var Default = sync.OnceValue(func() Book {
	b, err := Parse(shipped)
	if err != nil {
		panic(err) // the file is part of the binary
	}
	return b
})

// Key names a position, the same for all its rotations, mirror images and move
// orders. It also returns the symmetries that take the game to the named form.
func Key(g game.Game) (key string, symmetries []board.Symmetry) {
	for s := range board.Symmetry(board.Symmetries) {
		var stones [2][]string
		for i, p := range g.Moves() {
			stones[i%2] = append(stones[i%2], s.Apply(p, Size).String())
		}
		slices.Sort(stones[0])
		slices.Sort(stones[1])
		switch image := g.Rule().String() + " " + strings.Join(stones[0], "") + "/" + strings.Join(stones[1], ""); {
		case key == "" || image < key:
			key, symmetries = image, []board.Symmetry{s}
		case image == key:
			symmetries = append(symmetries, s)
		}
	}
	return key, symmetries
}

// Add records a move for a position.
func (b Book) Add(g game.Game, move game.Point) {
	if !slices.Contains(b.Moves(g), move) {
		key, symmetries := Key(g)
		b[key] = append(b[key], symmetries[0].Apply(move, Size))
	}
}

// Moves returns a position's moves, with their mirror images if it is symmetrical.
func (b Book) Moves(g game.Game) (moves []game.Point) {
	if g.Size() != Size {
		return nil
	}
	key, symmetries := Key(g)
	for _, move := range b[key] {
		for _, s := range symmetries {
			if p := s.Inverse().Apply(move, Size); !slices.Contains(moves, p) {
				moves = append(moves, p)
			}
		}
	}
	return moves
}

// String writes a line for each position: "rule black/white: moves".
func (b Book) String() string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(b)) {
		fmt.Fprintf(&text, "%s: %s\n", key, record.FormatList(b[key]))
	}
	return text.String()
}

// Parse reads what String writes.
func Parse(text string) (Book, error) {
	b := Book{}
	for line := range strings.Lines(text) {
		key, list, _ := strings.Cut(line, ":")
		for name := range strings.FieldsSeq(list) {
			var p game.Point
			if err := p.UnmarshalText([]byte(name)); err != nil {
				return nil, fmt.Errorf("book entry %q: %w", key, err)
			}
			b[key] = append(b[key], p)
		}
	}
	return b, nil
}
