package render

import (
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestAStudysMarksShowOnAGrayPhoneInEveryTheme(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 e5 k11")
	marks, branches := points(t, "h8 e5 k11 c12 a1 o15"), points(t, "m3 c12")
	for _, theme := range []Theme{Wood, Dark, Contrast, Paper} {
		for _, numbered := range []bool{false, true} {
			plain := pictureOf(t, g, Options{Theme: theme, MoveNumbers: numbered}).onGrayPhone()
			marked := pictureOf(t, g, Options{Theme: theme, MoveNumbers: numbered, Marks: append(marks, game.Pass), Branches: branches}).onGrayPhone()
			for _, p := range append(marks, branches...) {
				var most int
				for i := range 81 {
					dx, dy := float64(i%9-4)/8, float64(i/9-4)/8
					by := brightness(plain.near(p, dx, dy)) - brightness(marked.near(p, dx, dy))
					most = max(most, by, -by)
				}
				if most < 60 {
					t.Errorf("%s, numbered %v: %v changes by only %d", theme, numbered, p, most)
				}
			}
		}
	}
}

func TestAStudysMarksShowInText(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "a1 b1 c1")
	if got := Text(g, Options{Marks: points(t, "a1 b1 e1"), Branches: points(t, "c1 f1")}); !strings.Contains(got, " 1 B W(X). ^ + .") {
		t.Errorf("got\n%s", got)
	}
}
