package render

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

var allThemes = []Theme{Wood, Dark, Contrast}

// inEveryLook runs a test for each theme, on the smallest, the usual and the largest board.
func inEveryLook(t *testing.T, test func(t *testing.T, theme Theme, size int)) {
	t.Helper()
	for _, theme := range allThemes {
		for _, size := range []int{9, 15, 20} {
			t.Run(fmt.Sprint(theme, size), func(t *testing.T) { test(t, theme, size) })
		}
	}
}

// change returns how much two pictures differ in brightness at most, at some distance from a point.
func change(a, b picture, p game.Point, distances ...float64) (most int) {
	for _, distance := range distances {
		difference := a.around(p, distance) - b.around(p, distance)
		most = max(most, difference, -difference)
	}
	return most
}

func TestWoodIsTheDefaultAndNoThemeIsMadeUp(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8")
	if !bytes.Equal(encoded(t, g, Options{}), encoded(t, g, Options{Theme: Wood})) {
		t.Error("the empty theme is not wood")
	}
	if _, err := PNG(g, Options{Theme: "marble"}); err == nil {
		t.Error("drew an unknown theme")
	}
}

func TestStonesAndLastMoveShowOnAGrayPhone(t *testing.T) {
	gametest.SkipIfShort(t)
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		options := Options{Theme: theme}
		bare := pictureOf(t, gametest.PlaySized(t, game.Freestyle, size, ""), options).onGrayPhone()
		g := gametest.Crowded(t, game.Freestyle, size, 41, 7)
		for _, g := range []game.Game{g, g.Undo(1)} {
			phone := pictureOf(t, g, options).onGrayPhone()
			last, _ := g.Last()
			for _, p := range g.Moves() {
				if got := change(phone, bare, p, 0.3, 0.34); got < 25 && p != last {
					t.Errorf("%v differs from the board by only %d", p, got)
				}
				flipped := func(distance float64) bool { return phone.around(p, distance) > 128 == (g.At(p) == game.Black) }
				if marked := flipped(0.1) || flipped(0.22); marked != (p == last) {
					t.Errorf("last move %v: %v is marked: %v", last, p, marked)
				}
			}
		}
	})
}

func TestWinAndForbiddenPointShowOnAGrayPhone(t *testing.T) {
	gametest.SkipIfShort(t)
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		phone := func(g game.Game) picture { return pictureOf(t, g, Options{Theme: theme}).onGrayPhone() }
		for _, moves := range []string{"a1 c5 b1 e5 c1 g5 d1 i5 e1", "a1 i9 c1 i8 e1 i7 a3 i5 c3 i6"} {
			g := gametest.PlaySized(t, game.Freestyle, size, moves)
			won, open := phone(g), phone(g.Undo(1))
			for _, p := range g.Undo(2).Moves() {
				got := change(won, open, p, 0.45, 0.52, 0.58)
				if want := slices.Contains(g.WinningLine(), p); got > 30 != want {
					t.Errorf("%v, winning: %v, changed by %d", p, want, got)
				}
			}
		}

		const fork = "d5 a1 f5 a3 e4 a5 e6 a7"
		renju, free := gametest.PlaySized(t, game.Renju, size, fork), gametest.PlaySized(t, game.Freestyle, size, fork)
		if got := change(phone(renju), phone(free), renju.Forbidden()[0], 0.22); got < 40 {
			t.Errorf("the forbidden point changed by only %d", got)
		}
	})
}

func TestGhostIsAFaintStoneThatLinesLeadTo(t *testing.T) {
	gametest.SkipIfShort(t)
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		ghost := game.Point{Col: 5, Row: 3}
		for _, moves := range []string{"", "a1"} {
			g := gametest.PlaySized(t, game.Freestyle, size, moves)
			played, err := game.New(game.Freestyle, size, append(g.Moves(), ghost, game.Point{Col: 8, Row: 8})...)
			if err != nil {
				t.Fatal(err)
			}
			without, with := pictureOf(t, g, Options{Theme: theme}), pictureOf(t, g, Options{Theme: theme, Ghost: &ghost})
			board, faint, stone := without.around(ghost, 0.2), with.around(ghost, 0.2), pictureOf(t, played, Options{Theme: theme}).around(ghost, 0.2)
			if faint < min(board, stone)+5 || faint > max(board, stone)-5 {
				t.Errorf("%v's ghost has brightness %d, the board %d and the stone %d", g.Turn(), faint, board, stone)
			}

			without, with = without.onGrayPhone(), with.onGrayPhone()
			for p, want := range map[game.Point]bool{{Col: 1, Row: 3}: true, {Col: 5, Row: 6}: true, {Col: 1, Row: 6}: false} {
				got := brightness(with.near(p, 0, 0.5)) + brightness(with.near(p, 0.5, 0)) -
					brightness(without.near(p, 0, 0.5)) - brightness(without.near(p, 0.5, 0))
				if max(got, -got) > 15 != want {
					t.Errorf("the lines near %v changed by %d", p, got)
				}
			}
		}
	})
}

func TestGhostFitsInTheCorners(t *testing.T) {
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		g := gametest.PlaySized(t, game.Freestyle, size, "")
		bare := pictureOf(t, g, Options{Theme: theme})
		for _, corner := range []game.Point{{}, {Col: size - 1, Row: size - 1}} {
			if change(pictureOf(t, g, Options{Theme: theme, Ghost: &corner}), bare, corner, 0.25) < 25 {
				t.Errorf("no ghost on %v", corner)
			}
		}
	})
}

func TestGhostIsLeftOutWhereNoStoneCanGo(t *testing.T) {
	won := gametest.PlaySized(t, game.Freestyle, 9, "a1 c5 b1 e5 c1 g5 d1 i5 e1")
	for ghost, g := range map[game.Point]game.Game{{}: won.Undo(1), {Col: 9}: won.Undo(1), {Row: -1}: won.Undo(1), {Row: 8}: won} {
		if !bytes.Equal(encoded(t, g, Options{Ghost: &ghost}), encoded(t, g, Options{})) {
			t.Errorf("drew a ghost on %+v", ghost)
		}
	}
}
