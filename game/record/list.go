// Package record reads and writes games as text.
package record

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gomokubot/game"
)

var (
	listResult = regexp.MustCompile(`(^|\s)(1-0|0-1|1/2-1/2|1⁄2-1⁄2|\*)\s*$`)
	// A list is points, move numbers such as "12." and separators.
	listToken = regexp.MustCompile(`^(?:(\pL\d+)|\d+[.)]|[\s,;_.\-、\x{FEFF}]+)`)
)

// ParseList reads a move list such as "h8i9g7", "H8, I9" or "1. h8 i9 2. g7 1-0".
// It checks that the points are on the board, but not that the moves are legal.
func ParseList(text string, size int) ([]game.Point, error) {
	rest := listResult.ReplaceAllString(norm.NFKC.String(text), "")
	var moves []game.Point
	for rest != "" {
		token := listToken.FindStringSubmatch(rest)
		if token == nil {
			return nil, fmt.Errorf("move %d, %.12q: %w", len(moves)+1, rest, game.ErrNotAPoint)
		}
		rest = rest[len(token[0]):]
		if token[1] == "" {
			continue
		}
		p, err := game.ParsePoint(token[1], size)
		if err != nil {
			corner := game.Point{Col: size - 1, Row: size - 1}
			return nil, fmt.Errorf("move %d, %.12q: %w (points run from a1 to %v)", len(moves)+1, token[1], err, corner)
		}
		moves = append(moves, p)
	}
	return moves, nil
}

// FormatList writes moves in the form "h8 i9 g7".
func FormatList(moves []game.Point) string {
	names := make([]string, len(moves))
	for i, p := range moves {
		names[i] = p.String()
	}
	return strings.Join(names, " ")
}
