package render

import (
	"fmt"
	"slices"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// signAt reads a square by shape alone: an X passes through its middle, and an O crosses its axes.
func (p picture) signAt(point game.Point) game.Color {
	inked := func(dx, dy float64) bool { return brightness(p.near(point, dx, dy)) < 170 }
	switch middle, rim := inked(0, 0), inked(0.3, 0) && inked(0, -0.3); {
	case middle && !rim:
		return game.Black
	case rim && !middle:
		return game.White
	default:
		return game.None
	}
}

func onPaper(t *testing.T, test func(t *testing.T, size int)) {
	t.Helper()
	for _, size := range []int{9, 15, 20} {
		t.Run(fmt.Sprint(size), func(t *testing.T) { test(t, size) })
	}
}

func TestPaperSignsShowOnAGrayPhone(t *testing.T) {
	gametest.SkipIfShort(t)
	onPaper(t, func(t *testing.T, size int) {
		g := scattered(t, size, 41, 7)
		phone := pictureOf(t, g, Options{Theme: Paper}).onGrayPhone()
		for _, p := range allPoints(size) {
			if got := phone.signAt(p); got != g.At(p) {
				t.Errorf("%v shows %v, want %v", p, got, g.At(p))
			}
		}
	})
}

func TestPaperHighlightsTheLastMoveAndTheWin(t *testing.T) {
	onPaper(t, func(t *testing.T, size int) {
		won := gametest.PlaySized(t, game.Caro6, size, "a1 c5 b1 e5 c1 g5 e1 i5 f1 i9 d1")
		for _, g := range []game.Game{won, won.Undo(1)} {
			for _, numbered := range []bool{false, true} {
				shown := pictureOf(t, g, Options{Theme: Paper, MoveNumbers: numbered})
				last, _ := g.Last()
				for _, p := range g.Moves() {
					dx, dy := 0.0, 0.35 // between the arms of an X
					if g.At(p) == game.White {
						dx, dy = 0.38, 0.38
					}
					r, _, b, _ := shown.near(p, dx, dy).RGBA()
					if yellow := b < r*2/3; yellow != (p == last || slices.Contains(g.WinningLine(), p)) {
						t.Errorf("move %d, numbered %t: %v is highlighted: %t", g.Len(), numbered, p, yellow)
					}
				}
			}
		}
	})
}

func TestPaperMarksWhitesForbiddenPointWithNoSign(t *testing.T) {
	onPaper(t, func(t *testing.T, size int) {
		const fork = "a1 d5 a3 f5 a5 e4 a7 e6 a9"
		point, options := gametest.Point(t, "e5"), Options{Theme: Paper}
		marked := pictureOf(t, gametest.PlaySized(t, game.Omok, size, fork), options)
		bare := pictureOf(t, gametest.PlaySized(t, game.Standard, size, fork), options)
		if got := change(marked.onGrayPhone(), bare.onGrayPhone(), point, 0.14); got < 40 || marked.signAt(point) != game.None {
			t.Errorf("the point changed by %d, and reads as %v", got, marked.signAt(point))
		}
	})
}

func TestPaperReplayShowsTheStillPictures(t *testing.T) {
	gametest.SkipIfShort(t)
	onPaper(t, func(t *testing.T, size int) {
		// Under omok the marked points change sides with every move.
		checkReplay(t, gametest.Crowded(t, game.Omok, size, 50, 1), Paper, 1)
		checkReplay(t, gametest.PlaySized(t, game.Omok, size, "f3 a1 h3 b2 g2 c3 g4 g3 a9 e5 i9 d4"), Paper, 1)
	})
}
