package record

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gomokubot/game"
)

// sgfRules reads RU: a name, an opening rule of renju, or Gomocup's number. The first match counts.
var sgfRules = []struct {
	names *regexp.Regexp
	rule  game.Rule
}{
	{regexp.MustCompile(`renju|^rif|soosyrv|yamaguchi|taraguchi|tarannikov|sakata|^4$`), game.Renju},
	{regexp.MustCompile(`^omok`), game.Omok}, // not within "gomoku"
	{regexp.MustCompile(`caro-?6`), game.Caro6},
	{regexp.MustCompile(`caro|^[89]$`), game.Caro},
	{regexp.MustCompile(`free|^0$`), game.Freestyle},
	{regexp.MustCompile(`standard|^1$`), game.Standard},
}

var sgfColors = map[game.Color]string{game.Black: "B", game.White: "W"}

// ownProgram marks a file whose last passes are moves of the game. Other programs add passes to say that a game is over.
const ownProgram = "gomoku-bot"

func writeSGF(g game.Game) []byte {
	out := fmt.Appendf(nil, "(;FF[4]GM[4]CA[UTF-8]SZ[%d]RU[%v]", g.Size(), g.Rule())
	if hasPass(g) {
		out = fmt.Appendf(out, "AP[%s]", ownProgram)
	}
	if g.Winner() != game.None {
		out = fmt.Appendf(out, "RE[%s+]", sgfColors[g.Winner()])
	} else if g.Over() {
		out = append(out, "RE[0]"...)
	}
	turn := game.Black
	for i, p := range g.Moves() {
		if i%10 == 0 {
			out = append(out, '\n')
		}
		if p == game.Pass {
			out = fmt.Appendf(out, ";%s[]", sgfColors[turn])
		} else {
			out = fmt.Appendf(out, ";%s[%c%c]", sgfColors[turn], 'a'+p.Col, 'a'+g.Size()-1-p.Row)
		}
		turn = turn.Opponent()
	}
	return append(out, ")\n"...)
}

func readSGF(text string, d Defaults) iter.Seq2[transcript, *Error] {
	return func(yield func(transcript, *Error) bool) {
		lines, err := mainLines(text)
		for _, line := range lines {
			if !yield(sgfGame(line, d)) {
				return
			}
		}
		if err != nil {
			yield(transcript{}, err)
		}
	}
}

func sgfGame(line []property, d Defaults) (transcript, *Error) {
	t := transcript{rule: d.Rule, size: d.Size}
	var moves []property
	seen := map[string]string{}
	for _, p := range line {
		switch p.name {
		case "B", "W":
			moves = append(moves, p)
		case "AB", "AW", "AE":
			if p.plain() != "" {
				return t, refuse(Setup, 0, p.String())
			}
		case "GM", "SZ", "RU", "RE", "KM", "HA":
			if earlier, ok := seen[p.name]; ok && earlier != p.plain() {
				return t, refuse(Malformed, 0, p.String())
			}
			seen[p.name] = p.plain()
			if err := t.readTag(p); err != nil {
				return t, err
			}
		}
	}
	if !slices.Contains(line, property{"AP", ownProgram}) {
		for len(moves) > 0 && t.isPass(moves[len(moves)-1]) {
			moves = moves[:len(moves)-1]
		}
	}
	err := t.readMoves(moves)
	return t, err
}

// plain is the value in lower case and without spaces.
func (p property) plain() string { return strings.ToLower(strings.Join(strings.Fields(p.value), "")) }

func (t *transcript) readTag(p property) *Error {
	value := p.plain()
	switch p.name {
	case "GM":
		if value != "4" {
			return refuse(OtherGame, 0, p.String())
		}
	case "KM", "HA": // komi and handicap, which only Go has; some programs write them as zero
		if n, _ := strconv.ParseFloat(value, 64); n != 0 {
			return refuse(OtherGame, 0, p.String())
		}
	case "SZ":
		width, height, both := strings.Cut(value, ":")
		size, err := strconv.Atoi(width)
		if err != nil || both && width != height {
			return refuse(BoardSize, 0, strings.Replace(value, ":", "x", 1))
		}
		t.size = size
	case "RU":
		for _, known := range sgfRules {
			if known.names.MatchString(value) {
				t.rule = known.rule
				break
			}
		}
	case "RE":
		result, _, _ := strings.Cut(value, "+")
		t.noteResult(result)
	}
	return nil
}

func (t *transcript) readMoves(moves []property) *Error {
	turn := game.Black
	for i, p := range moves {
		switch xy := p.plain(); {
		case p.name != sgfColors[turn]:
			return refuse(OutOfTurn, i+1, p.String())
		case t.isPass(p):
			t.moves = append(t.moves, move{game.Pass, p.String()})
		case len(xy) != 2:
			return refuse(BadPoint, i+1, p.String())
		default:
			t.moves = append(t.moves, move{fromTop(int(xy[0])-'a', int(xy[1])-'a', t.size), p.String()})
		}
		turn = turn.Opponent()
	}
	return nil
}

// isPass knows the old spelling "tt", which is a point on a board of 20 lines.
func (t *transcript) isPass(p property) bool {
	return p.plain() == "" || p.plain() == "tt" && t.size < 20
}
