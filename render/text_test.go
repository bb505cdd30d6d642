package render

import (
	"strings"
	"testing"
	"unicode"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestText(t *testing.T) {
	for _, test := range []struct {
		name  string
		rule  game.Rule
		moves string
		want  string
	}{
		{"forbidden point", game.Renju, "d5 a1 f5 a3 e4 a5 e6 i9", `
   a b c d e f g h i
 9 . . . . . . . .(O)
 8 . . . . . . . . .
 7 . . . . . . . . .
 6 . . . . X . . . .
 5 O . . X # X . . .
 4 . . . . X . . . .
 3 O . . . . . . . .
 2 . . . . . . . . .
 1 O . . . . . . . .
   a b c d e f g h i`},
		{"win along a row", game.Freestyle, "a2 a1 b2 b1 d2 c1 e2 d1 c2", `
   a b c d e f g h i
 9 . . . . . . . . .
 8 . . . . . . . . .
 7 . . . . . . . . .
 6 . . . . . . . . .
 5 . . . . . . . . .
 4 . . . . . . . . .
 3 . . . . . . . . .
 2[X=X(X)X=X]. . . .
 1 O O O O . . . . .
   a b c d e f g h i`},
		{"win along a diagonal", game.Freestyle, "a1 e5 a2 f6 a3 g7 d5 i9 c1 h8", `
   a b c d e f g h i
 9 . . . . . . . .[O]
 8 . . . . . . .(O).
 7 . . . . . .[O]. .
 6 . . . . .[O]. . .
 5 . . . X[O]. . . .
 4 . . . . . . . . .
 3 X . . . . . . . .
 2 X . . . . . . . .
 1 X . X . . . . . .
   a b c d e f g h i`},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := "\n" + Text(gametest.PlaySized(t, test.rule, 9, test.moves), Options{}); got != test.want {
				t.Errorf("got%s\nwant%s", got, test.want)
			}
		})
	}
}

func TestTextWithGhost(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 9, "c1")
	for col, want := range map[int]string{
		0: " 1[?].(X). . . . . .",
		1: " 1 .[?]X). . . . . .",
		2: " 1 . .(X). . . . . .",
		8: " 1 . .(X). . . . .[?]",
		9: " 1 . .(X). . . . . .",
	} {
		if got := strings.Split(Text(g, Options{Ghost: &game.Point{Col: col}}), "\n")[9]; got != want {
			t.Errorf("column %d: got %q, want %q", col, got, want)
		}
	}
}

func TestTextWithLineAndMistake(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 9, "a1 c1")
	for mistake, want := range map[string]string{
		"c1": " 1 X .?O?. . . . x o",
		"f1": " 1 X .(O). .?.?. x o",
		"i1": " 1 X .(O). . . . x?o?",
		"j1": " 1 X .(O). . . . x o",
	} {
		options := Options{Line: points(t, "a2 b2 a1 d2 e2 f2 g2 h2 i2 i1 h1"), Mistake: new(gametest.Point(t, mistake))}
		rows := strings.Split(Text(g, options), "\n")
		if rows[8] != " 2 1 2 . 4 5 6 7 8 9" || rows[9] != want {
			t.Errorf("mistake on %s: got\n%s\n%s", mistake, rows[8], rows[9])
		}
	}
}

func TestTextOfTheLargestBoardFitsAMessage(t *testing.T) {
	text := Text(fullBoard(t, game.MaxSize), Options{})
	if len(text) >= 1200 {
		t.Errorf("%d characters", len(text))
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("not ASCII:\n%s", text)
	}
	for line := range strings.SplitSeq(text, "\n") {
		if width := len(strings.TrimSuffix(line, ")")); width != 2+2*game.MaxSize {
			t.Errorf("%q is %d wide", line, width)
		}
	}
}
