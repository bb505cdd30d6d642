// Package gomocup speaks both sides of the Gomocup protocol: Serve is an engine
// for a manager to run, and a Peer is an outside engine that this program runs.
//
// The protocol is described at https://plastovicka.github.io/protocl2en.htm.
package gomocup

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"
	"time"

	"gomokubot/game"
)

// The bits of INFO rule.
const (
	exactFiveBit = 1
	renjuBit     = 4
	caroBit      = 8
)

// ruleBits has the rules that INFO can name. Engines differ on whether caroBit alone means caro6.
var ruleBits = map[game.Rule]int{game.Freestyle: 0, game.Standard: exactFiveBit, game.Renju: renjuBit, game.Caro: caroBit | exactFiveBit}

// Whose a stone is, in a line of BOARD.
const (
	ownStone      = 1
	opponentStone = 2
)

// unlimited is the time_left of a match with no clock.
const unlimited = math.MaxInt32

// line is a command or a reply.
type line struct {
	// text is the whole line; word is its start in upper case, and rest follows that.
	text, word, rest string
	read             time.Time
}

// longestLine is where a line is cut, as the protocol allows.
const longestLine = 4096

// readLines yields the lines that are not blank, until the input ends or breaks.
func readLines(in io.Reader) iter.Seq[line] {
	return func(yield func(line) bool) {
		scanner := bufio.NewScanner(in)
		scanner.Split(splitLines())
		for scanner.Scan() {
			words := strings.Fields(strings.TrimPrefix(scanner.Text(), "\uFEFF"))
			if len(words) == 0 {
				continue
			}
			if !yield(line{strings.Join(words, " "), strings.ToUpper(words[0]), strings.Join(words[1:], " "), time.Now()}) {
				return
			}
		}
	}
}

// splitLines ends a line at CR or LF, since an engine may send either alone.
func splitLines() bufio.SplitFunc {
	cut := false // the start of this line has been returned already
	return func(data []byte, atEOF bool) (advance int, token []byte, _ error) {
		end := bytes.IndexAny(data, "\r\n")
		switch {
		case end >= 0:
			advance, token = end+1, data[:end]
		case len(data) >= longestLine || atEOF && len(data) > 0:
			advance, token = len(data), data
		default:
			return 0, nil, nil
		}
		if cut {
			token = token[:0]
		}
		cut = end < 0
		return advance, token, nil
	}
}

// forward sends a line, unless ctx ends first.
func forward[Line any](ctx context.Context, to chan<- Line, l Line) bool {
	select {
	case to <- l:
		return true
	case <-ctx.Done():
		return false
	}
}

// parseNumbers reads exactly count whole numbers with commas between them.
func parseNumbers(text string, count int) ([]int, bool) {
	var numbers []int
	for field := range strings.SplitSeq(text, ",") {
		n, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, n)
	}
	return numbers, len(numbers) == count
}

// pointAt turns the protocol's coordinates, whose y runs from the top, into a point.
func pointAt(x, y, size int) (game.Point, error) {
	if min(x, y) < 0 || max(x, y) >= size {
		return game.Point{}, fmt.Errorf("%d,%d: %w: use 0 to %d", x, y, game.ErrOffBoard, size-1)
	}
	return game.Point{Col: x, Row: size - 1 - y}, nil
}

func parsePoint(text string, size int) (game.Point, error) {
	xy, ok := parseNumbers(text, 2)
	if !ok {
		return game.Point{}, fmt.Errorf("%q is not a point: write x,y, such as 7,7", text)
	}
	return pointAt(xy[0], xy[1], size)
}

func formatPoint(p game.Point, size int) string {
	return fmt.Sprintf("%d,%d", p.Col, size-1-p.Row)
}
