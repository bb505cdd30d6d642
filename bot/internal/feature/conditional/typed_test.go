package conditional

import (
	"fmt"
	"slices"
	"testing"

	"gomokubot/game"
)

var typings = map[string]string{
	"h9 i9":                             "[[h9 i9]]",
	"H9,I9":                             "[[h9 i9]]",
	"h9i9j10k11":                        "[[h9 i9 j10 k11]]",
	"If h9, then i9.":                   "[[h9 i9]]",
	"h9->i9":                            "[[h9 i9]]",
	"9h 9i":                             "[[h9 i9]]",
	"Ｈ９，Ｉ９":                             "[[h9 i9]]",
	"如果h9就i9":                           "[[h9 i9]]",
	"h9ならi9":                            "[[h9 i9]]",
	"h9이면 i9":                           "[[h9 i9]]",
	"если н9, то с9":                    "[[h9 c9]]",
	"nếu h9 thì i9":                     "[[h9 i9]]",
	"h9 pass -- i9":                     "[[h9 -- -- i9]]",
	"h9, i9, j9, k9":                    "[[h9 i9 j9 k9]]",
	"if h9 then i9, then if j9 then k9": "[[h9 i9 j9 k9]]",
	"h9 i9, g7 g8, f6 f7":               "[[h9 i9] [g7 g8] [f6 f7]]",
	"h9, i9; g7, g8;":                   "[[h9 i9] [g7 g8]]",
	"if h9, then i9 and if g7, then g8": "[[h9 i9] [g7 g8]]",
	"h9 i9 or g7 g8":                    "[[h9 i9] [g7 g8]]",
	"1) h9 → i9 · j9 → k9\n2) g7 → g8": "[[h9 i9 j9 k9] [g7 g8]]",
	"h9 i9 please":                         "if.unreadable",
	"8 8":                                  "if.unreadable",
	"if then":                              "if.unreadable",
	"h9 z9":                                "refusal.no-column",
	"h9 i99999999999999999999999999999999": "refusal.no-row",
}

func TestLinesAreReadAsPeopleTypeThem(t *testing.T) {
	g, _ := game.New(game.Renju, 15)
	for typed, want := range typings {
		lines, err := readLines(fold(typed), g, false)
		got := fmt.Sprint(lines)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func FuzzReadLines(f *testing.F) {
	for typed := range typings {
		f.Add(typed, false)
	}
	g, _ := game.New(game.Renju, 15)
	f.Fuzz(func(t *testing.T, typed string, ownTurn bool) {
		lines, err := readLines(fold(typed), g, ownTurn)
		if err == nil && (len(lines) == 0 || slices.ContainsFunc(lines, func(l line) bool { return len(l) == 0 })) {
			t.Errorf("%q: got %v", typed, lines)
		}
	})
}
