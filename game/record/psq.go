package record

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"gomokubot/game"
)

// These take any space for a line end, because pasting can join the lines.
var (
	psqHeader = regexp.MustCompile(`(?i)piskvorky\s*(\d+)\s*x\s*(\d+)(?:\s*,\s*\d+:\d+(?:\s*,\s*-?\d+\b)?)?`)
	psqMove   = regexp.MustCompile(`^[\s\pZ]+((-?\d+) *, *(-?\d+) *, *-?\d+)\b`)
	// strayMove finds what is left of moves in text that should hold none.
	strayMove = regexp.MustCompile(`\d+["' ]*[,;]["' ]*(?:-?\d|$)|\b\d+[ \t|]+\d+[ \t|]+\d`)
)

// writePSQ follows Piskvork: after the moves come the players, which a Game does not know, and a status.
func writePSQ(g game.Game) []byte {
	out := fmt.Appendf(nil, "Piskvorky %dx%[1]d, 11:11, 0\r\n", g.Size())
	for _, p := range g.Moves() {
		out = fmt.Appendf(out, "%d,%d,0\r\n", p.Col+1, g.Size()-p.Row)
	}
	return append(out, "black\r\nwhite\r\n-1\r\n"...)
}

func readPSQ(text string, d Defaults) iter.Seq2[transcript, *Error] {
	return func(yield func(transcript, *Error) bool) {
		headers := psqHeader.FindAllStringIndex(text, MaxGames+1)
		if err := checkNoGame(text[:headers[0][0]]); err != nil {
			yield(transcript{}, err)
			return
		}
		for i, header := range headers {
			end := len(text)
			if i+1 < len(headers) {
				end = headers[i+1][0]
			}
			if !yield(psqGame(text[header[0]:end], d.Rule)) {
				return
			}
		}
	}
}

func psqGame(text string, rule game.Rule) (transcript, *Error) {
	header := psqHeader.FindStringSubmatch(text)
	size, err := strconv.Atoi(header[1])
	if err != nil || header[1] != header[2] {
		return transcript{}, refuse(BoardSize, 0, header[1]+"x"+header[2])
	}
	t := transcript{rule: rule, size: size}
	rest := text[len(header[0]):]
	for m := psqMove.FindStringSubmatch(rest); m != nil; m = psqMove.FindStringSubmatch(rest) {
		x, errX := strconv.Atoi(m[2])
		y, errY := strconv.Atoi(m[3])
		if errX != nil || errY != nil || fromTop(x-1, y-1, size) == game.Pass {
			return transcript{}, refuse(BadPoint, len(t.moves)+1, m[1])
		}
		t.moves = append(t.moves, move{fromTop(x-1, y-1, size), m[1]})
		rest = rest[len(m[0]):]
	}
	return t, checkNoGame(rest)
}

// checkNoGame guards a title or a trailer, which is skipped: moves there would be lost in silence.
func checkNoGame(text string) *Error {
	if strayMove.MatchString(strings.TrimSpace(text)) || sgfStart.MatchString(text) {
		return refuse(Malformed, 0, text)
	}
	return nil
}
