package record

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"

	"gomokubot/game"
)

// These take any space for a line end, because pasting can join the lines.
var (
	psqHeader = regexp.MustCompile(`(?i)piskvorky\s*(\d+)\s*x\s*(\d+)(?:\s*,\s*\d+:\d+(?:\s*,\s*-?\d+\b)?)?`)
	psqMove   = regexp.MustCompile(`^[\s\pZ]+((-?\d+) *, *(-?\d+) *, *-?\d+)\b`)
	// psqLeague is Gomocup's last line, such as "2,Renju". Its number is no color.
	psqLeague = regexp.MustCompile(`(?:^|\s)-?\d *, *(\pL[^\s,]*)`)
)

// writePSQ follows Piskvork: after the moves come the players, which a Game does not know, and a status.
func writePSQ(g game.Game) []byte {
	out := fmt.Appendf(nil, "Piskvorky %dx%[1]d, 11:11, 0\r\n", g.Size())
	for _, p := range g.Moves() {
		out = fmt.Appendf(out, "%d,%d,0\r\n", p.Col+1, g.Size()-p.Row)
	}
	return append(out, "black\r\nwhite\r\n-1\r\n"...)
}

func readPSQ(text string, d Defaults) iter.Seq2[Record, *Error] {
	return readSections(text, psqHeader, d, psqGame)
}

func psqGame(text string) (transcript, *Error) {
	header := psqHeader.FindStringSubmatch(text)
	size, err := strconv.Atoi(header[1])
	if err != nil || header[1] != header[2] {
		return transcript{}, refuse(BoardSize, 0, header[1]+"x"+header[2])
	}
	t := transcript{ruleSource: omitted, size: size, mayForfeit: true}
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
	if league := psqLeague.FindStringSubmatch(rest); league != nil {
		t.nameRule(league[1], labelled)
	}
	return t, checkNoGame(rest)
}
