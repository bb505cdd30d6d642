package record

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"gomokubot/game"
)

// RIF is the XML of RenjuNet's database: a table of rules, then games.
const rifSize = 15

var rifStart = regexp.MustCompile(`(?i)<(?:database|rules|games?)[\s>]`)

type rifRule struct {
	ID   string `xml:"id,attr"`
	Name string `xml:"name,attr"`
}

type rifGame struct {
	Rule   string     `xml:"rule,attr"`
	Result string     `xml:"bresult,attr"`
	Offers string     `xml:"alt,attr"`
	Swaps  string     `xml:"swap,attr"`
	Moves  []rifMoves `xml:"move"`
	// Next is the game after one that lacks its end tag.
	Next *struct{} `xml:"game"`
}

type rifMoves struct {
	Text string `xml:",chardata"`
	// Markup could hide moves.
	Markup *struct{} `xml:",any"`
}

var rifResults = map[string]string{"1": "black", "0": "white", "0.5": "draw"}

func readRIF(text string, d Defaults) iter.Seq2[Record, *Error] {
	return func(yield func(Record, *Error) bool) {
		// Only ASCII matters, so the declaration of an encoding is not read, and case is evened out.
		text = strings.ToLower(text[rifStart.FindStringIndex(text)[0]:])
		decoder := xml.NewDecoder(strings.NewReader(text))
		decoder.Strict = false // names and comments have a bare "&"
		decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
		rules := map[string]string{}
		for {
			g, err := nextRIFGame(decoder, rules)
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(Record{}, refuse(Malformed, 0, text[max(decoder.InputOffset()-excerptLength, 0):]))
				return
			}
			if !yield(g.replay(rules[g.Rule], d)) {
				return
			}
		}
	}
}

// nextRIFGame adds the rules that it passes to their names by id.
func nextRIFGame(decoder *xml.Decoder, rules map[string]string) (g rifGame, _ error) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return g, err
		}
		switch start, _ := token.(xml.StartElement); start.Name.Local {
		case "game":
			err := decoder.DecodeElement(&g, &start)
			return g, err
		case "rule":
			var rule rifRule
			if err := decoder.DecodeElement(&rule, &start); err != nil {
				return g, err
			}
			rules[rule.ID] = rule.Name
		}
	}
}

func (g rifGame) replay(rule string, d Defaults) (Record, *Error) {
	if g.Moves == nil || g.Next != nil {
		return Record{}, refuse(Malformed, 0, "<game>")
	}
	var list strings.Builder
	for _, moves := range g.Moves {
		if moves.Markup != nil {
			return Record{}, refuse(Malformed, 0, "<move>")
		}
		list.WriteString(moves.Text + " ")
	}
	t, bad := scanList(list.String(), rifSize, mostStones)
	if bad != nil {
		return Record{}, bad.refusal()
	}
	if t.nameRule(rule, labelled); t.ruleSource == unknown {
		t.rule, t.ruleSource = game.Renju, customary
		if strings.Contains(rule, "gomoku") { // as the federation plays it
			t.rule, t.ruleSource = game.Standard, labelled
		}
	}
	t.noteResult(rifResults[g.Result])
	if strings.Trim(g.Offers+g.Swaps, "- ") != "" {
		t.note(openingSteps, "")
	}
	return t.replay(d)
}
