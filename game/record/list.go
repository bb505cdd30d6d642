package record

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gomokubot/game"
)

var (
	listResult = regexp.MustCompile(`(^|\s)(1-0|0-1|1/2-1/2|1⁄2-1⁄2|\*)\s*$`)
	// A list is points, move numbers such as "12." and separators. Exactly two dashes are a pass.
	listToken = regexp.MustCompile(`^(?:(\pL\d+)|(\d+)[.)]|-+|[\s,;_.、\x{FEFF}]+)`)
)

var errNumbering = errors.New("the numbers of the moves do not run on")

// ParseList reads a move list such as "h8i9g7", "H8, I9" or "1. h8 i9 2. g7 1-0", in which "--" is game.Pass.
// It checks that the points are on the board, but not that the moves are legal.
func ParseList(text string, size int) ([]game.Point, error) {
	t, bad := scanList(norm.NFKC.String(text), size, math.MaxInt)
	if bad != nil {
		err := fmt.Errorf("move %d, %.12q: %w", bad.move, bad.text, bad.reason)
		if bad.pointLike {
			err = fmt.Errorf("%w (points run from a1 to %v)", err, game.Point{Col: size - 1, Row: size - 1})
		}
		return nil, err
	}
	var points []game.Point
	for _, m := range t.moves {
		points = append(points, m.point)
	}
	return points, nil
}

// badMove is where a list stops making sense.
type badMove struct {
	move      int
	text      string
	pointLike bool // a letter and a number, but not of this board
	reason    error
}

// refusal is nil if b is.
func (b *badMove) refusal() *Error {
	switch {
	case b == nil:
		return nil
	case errors.Is(b.reason, errNumbering):
		return refuse(Malformed, 0, b.text)
	default:
		return refuse(BadPoint, b.move, b.text)
	}
}

// mostStones is one more than any board holds. That is sure to be refused, so the rest need not be read.
const mostStones = game.MaxSize*game.MaxSize + 1

// scanList reads up to most stones of one list, which must be in Unicode's form NFKC.
func scanList(text string, size, most int) (transcript, *badMove) {
	t := transcript{ruleSource: unsaid, size: size}
	if m := listResult.FindStringSubmatch(text); m != nil {
		t.noteResult(m[2])
		text = strings.TrimSuffix(text, m[0])
	}
	for stones := 0; text != "" && stones < most; {
		token := listToken.FindStringSubmatch(text)
		if token == nil {
			return t, &badMove{move: len(t.moves) + 1, text: text, reason: game.ErrNotAPoint}
		}
		// A number counts moves or pairs of them. One that does neither means that a line is lost.
		if n, err := strconv.Atoi(token[2]); err == nil && n != len(t.moves)+1 && n != len(t.moves)/2+1 {
			return t, &badMove{move: len(t.moves) + 1, text: text, reason: errNumbering}
		}
		text = text[len(token[0]):]
		if token[0] == game.Pass.String() {
			t.moves = append(t.moves, move{game.Pass, token[0]})
		}
		if token[1] == "" {
			continue
		}
		p, err := game.ParsePoint(token[1], size)
		if err != nil {
			return t, &badMove{move: len(t.moves) + 1, text: token[1], pointLike: true, reason: err}
		}
		t.moves = append(t.moves, move{p, token[1]})
		stones++
	}
	return t, nil
}

// FormatList writes moves in the form "h8 i9 g7".
func FormatList(moves []game.Point) string {
	names := make([]string, len(moves))
	for i, p := range moves {
		names[i] = p.String()
	}
	return strings.Join(names, " ")
}
