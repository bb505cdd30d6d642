package record

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"gomokubot/game"
	"gomokubot/game/variation"
)

// Ending is how a game ended, where its board does not show that.
type Ending string

// The endings, as SGF spells them.
const (
	Resignation Ending = "R"
	Timeout     Ending = "T"
	Forfeiture  Ending = "F"
	Draw        Ending = "0"
	NoResult    Ending = "Void"
)

// Sheet is a game, and what SGF can say about it. Whatever is zero is left out.
type Sheet struct {
	Game         game.Game
	Black, White string
	Event, Round string
	Date         time.Time
	Opening      string
	// Time and Increment are a clock for the whole game, and MoveTime one for each move.
	Time, Increment, MoveTime time.Duration
	// Ending and Winner count only if the game did not end on the board.
	Ending Ending
	Winner game.Color
}

// WriteSGF returns games as one SGF collection.
func WriteSGF(sheets ...Sheet) []byte {
	var out []byte
	for _, s := range sheets {
		out = appendSGF(out, s)
	}
	return out
}

// WriteTree returns a tree as SGF, with its variations, and its marks as triangles.
func WriteTree(t variation.Tree) []byte {
	g, nodes := t.Game(), t.Nodes()
	out := fmt.Appendf(appendSGFRoot(nil, g), "AP[%s]", ownProgram)
	// open has the numbers of the moves that began the variations which are being written.
	var open []int
	for i, node := range nodes {
		for len(open) > 0 && open[len(open)-1] >= node.Number {
			out, open = append(out, ')'), open[:len(open)-1]
		}
		if i > 0 && hasSibling(nodes, i) {
			out, open = append(out, "\n("...), append(open, node.Number)
		} else if node.Number%10 == 1 {
			out = append(out, '\n')
		}
		if i > 0 {
			out = fmt.Appendf(out, ";%s[%s]", sgfColors[game.White-game.Color(node.Number%2)], sgfValue(node.Move, g.Size()))
		}
		name := "TR"
		for _, p := range node.Marks {
			out, name = fmt.Appendf(out, "%s[%s]", name, sgfValue(p, g.Size())), ""
		}
	}
	return append(out, strings.Repeat(")", len(open)+1)+"\n"...)
}

func hasSibling(nodes []variation.Node, i int) bool {
	number, rest := nodes[i].Number, nodes[i+1:]
	next := slices.IndexFunc(rest, func(n variation.Node) bool { return n.Number <= number })
	return nodes[i-1].Number >= number || next >= 0 && rest[next].Number == number
}

// ownProgram marks a file whose last passes are moves of the game. Other programs add passes to say that a game is over.
const ownProgram = "gomoku-bot"

func appendSGF(out []byte, s Sheet) []byte {
	g := s.Game
	out = appendSGFRoot(out, g)
	for _, p := range s.properties() {
		if value := sgfText(p.value); value != "" {
			out = fmt.Appendf(out, "%s[%s]", p.name, value)
		}
	}
	turn := game.Black
	for i, p := range g.Moves() {
		if i%10 == 0 {
			out = append(out, '\n')
		}
		out = fmt.Appendf(out, ";%s[%s]", sgfColors[turn], sgfValue(p, g.Size()))
		turn = turn.Opponent()
	}
	return append(out, ")\n"...)
}

func appendSGFRoot(out []byte, g game.Game) []byte {
	return fmt.Appendf(out, "(;FF[4]GM[4]CA[UTF-8]SZ[%d]RU[%v]", g.Size(), g.Rule())
}

func sgfValue(p game.Point, size int) string {
	if p == game.Pass {
		return ""
	}
	return fmt.Sprintf("%c%c", 'a'+p.Col, 'a'+size-1-p.Row)
}

func (s Sheet) properties() []property {
	var all []property
	if hasPass(s.Game) {
		all = append(all, property{"AP", ownProgram})
	}
	all = append(all, property{"PB", s.Black}, property{"PW", s.White}, property{"EV", s.Event}, property{"RO", s.Round})
	if !s.Date.IsZero() {
		all = append(all, property{"DT", s.Date.UTC().Format(time.DateOnly)})
	}
	all = append(all, property{"ON", s.Opening})
	// OT is free text. These are the spellings that viewers know.
	if s.Time > 0 {
		all = append(all, property{"TM", seconds(s.Time)}, property{"OT", seconds(s.Increment) + " fischer"})
	} else if s.MoveTime > 0 {
		all = append(all, property{"TM", "0"}, property{"OT", "1x" + seconds(s.MoveTime) + " byo-yomi"})
	}
	return append(all, property{"RE", s.result()})
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.0f", d.Seconds()) }

func (s Sheet) result() string {
	switch {
	case s.Game.Winner() != game.None:
		return sgfColors[s.Game.Winner()] + "+"
	case s.Game.Over():
		return string(Draw)
	case s.Winner != game.None:
		return sgfColors[s.Winner] + "+" + string(s.Ending)
	default:
		return string(s.Ending)
	}
}

// SGF need not escape "[", but then a name can look like a value that lost its end.
var sgfEscapes = strings.NewReplacer(`\`, `\\`, "]", `\]`, "[", `\[`)

// sgfText makes anyone's words one value, on one line.
func sgfText(text string) string {
	const longest = 100
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return sgfEscapes.Replace(fmt.Sprintf("%.*s", longest, strings.Join(words, " ")))
}
