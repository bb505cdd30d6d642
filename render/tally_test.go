package render

import (
	"bytes"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestATallyShowsOnAGrayPhoneInEveryTheme(t *testing.T) {
	g, at := gametest.Play(t, game.Freestyle, "h8 i9"), points(t, "c3 l13")
	contrast := func(a, b int) int { return max(a-b, b-a) }
	for _, theme := range []Theme{Wood, Dark, Contrast, Paper} {
		plain := pictureOf(t, g, Options{Theme: theme}).onGrayPhone()
		counted := pictureOf(t, g, Options{Theme: theme, Tally: []Votes{{at[0], 1}, {at[1], 1}}}).onGrayPhone()
		change := func(p game.Point, dx, dy float64) int {
			return contrast(brightness(counted.near(p, dx, dy)), brightness(plain.near(p, dx, dy)))
		}
		for _, p := range at {
			digit, tag := brightness(counted.near(p, 0, 0)), brightness(counted.near(p, 0.33, 0.2))
			if change(p, 0.33, 0.2) < 50 || contrast(digit, tag) < 70 {
				t.Errorf("%s: at %v the tag is %d and its digit %d", theme, p, tag, digit)
			}
		}
		if leader, other := change(at[0], 0.3, 0.47), change(at[1], 0.3, 0.47); leader < 50 || other > 25 {
			t.Errorf("%s: only the leader's tag may fill its point, but they change it by %d and %d", theme, leader, other)
		}
	}
}

func TestATallyLeavesOutWhatCannotBePlayed(t *testing.T) {
	g, at := gametest.Play(t, game.Freestyle, "h8"), points(t, "h8 a1")
	tally := []Votes{{at[0], 3}, {at[1], 0}, {game.Pass, 2}}
	if !bytes.Equal(encoded(t, g, Options{Tally: tally}), encoded(t, g, Options{})) {
		t.Error("the picture has changed")
	}
}

func TestTextShowsATally(t *testing.T) {
	at := points(t, "a1 b1")
	if board := Text(gametest.Play(t, game.Freestyle, "h8"), Options{Tally: []Votes{{at[0], 10}, {at[1], 9}}}); !strings.Contains(board, " 1 + 9 . ") {
		t.Errorf("got\n%s", board)
	}
}
