package record

import (
	"iter"
	"regexp"
	"strings"

	"gomokubot/game"
)

// C5 is the format of China's computer games championship: {[C5][black][white][result][time and place][event];B(H,8);W(I,9)}.
const c5Size = 15

var (
	c5Start = regexp.MustCompile(`(?i)\{\s*\[C[56]\]`)
	// c5Moves finds the end of the header, whose bytes may be GBK and so look like any bracket.
	c5Moves = regexp.MustCompile(`(?i);\s*[BW]\s*\(|[BW]\([A-Z],\d+\)`)
	c5Point = regexp.MustCompile(`(?i)[A-O],\d`)
	c5Move  = regexp.MustCompile(`(?i)^[\s;]*(([BW])\s*\(\s*(\w+\s*,\s*\w+)\s*\))(?:\s*MARK\[[^\]]*\])?`)
)

func readC5(text string, d Defaults) iter.Seq2[Record, *Error] {
	return readSections(text, c5Start, d, c5Game)
}

func c5Game(text string) (transcript, *Error) {
	t := transcript{rule: game.Renju, ruleSource: customary, size: c5Size}
	if start := c5Start.FindString(text); strings.Contains(start, "6") { // Connect6
		return t, refuse(OtherGame, 0, start)
	}
	t.note(headerSkipped, "")
	rest := text[strings.LastIndexByte(text, ']')+1:]
	if first := c5Moves.FindStringIndex(text); first != nil {
		header := text[:first[0]]
		if between := header[strings.LastIndexByte(header, ']')+1:]; c5Point.MatchString(between) { // first moves that are damaged
			return t, refuse(Malformed, 0, between)
		}
		rest = text[first[0]:]
	}
	last := "{[C5]"
	for m := c5Move.FindStringSubmatch(rest); m != nil; m = c5Move.FindStringSubmatch(rest) {
		last, rest = m[1], rest[len(m[0]):]
		if !strings.EqualFold(m[2], sgfColors[game.Black+game.Color(len(t.moves)%2)]) {
			return t, refuse(OutOfTurn, len(t.moves)+1, last)
		}
		p, err := game.ParsePoint(m[3], c5Size)
		if err != nil {
			return t, refuse(BadPoint, len(t.moves)+1, last)
		}
		t.moves = append(t.moves, move{p, last})
	}
	after, closed := strings.CutPrefix(strings.TrimLeft(rest, "; \t\n"), "}")
	if !closed {
		return t, refuse(Malformed, 0, last+rest)
	}
	t.skip(after)
	return t, checkNoGame(after)
}
