package render

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestLineSkipsPointsButKeepsNumbersAndSides(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 9, "e5")
	line := append(points(t, "a1 e5 b1 j1 a1 c1"), game.Point{Row: -1})
	want := []plannedStone{{line[0], game.White, 1}, {line[2], game.White, 3}, {line[5], game.Black, 6}}
	if got := newPosition(g, Options{Line: line}).line; !slices.Equal(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestLineIsNumberedAndLooksUnplayed(t *testing.T) {
	gametest.SkipIfShort(t)
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		g := scattered(t, size, 41, 3)
		start, options := g.Undo(40), Options{Theme: theme, Line: g.Moves()[1:]}
		planned, played := pictureOf(t, start, options), pictureOf(t, g, Options{Theme: theme})
		seen := map[string]bool{}
		for i, p := range options.Line {
			if black := brightness(planned.near(p, 0, -0.3)) < 128; black != (g.At(p) == game.Black) {
				t.Errorf("move %d is not %v's", i+1, g.At(p))
			}
			if got := change(planned, played, p, 0.39, 0.42, 0.45); got < 20 {
				t.Errorf("move %d differs from a played stone by only %d", i+1, got)
			}
			var face []byte
			for x := -0.25; x < 0.25; x += 0.02 {
				for y := -0.2; y < 0.2; y += 0.02 {
					face = append(face, byte(brightness(planned.near(p, x, y))))
				}
			}
			seen[string(face)] = true
		}
		if len(seen) != len(options.Line) {
			t.Errorf("%d different faces on %d stones", len(seen), len(options.Line))
		}
	})
}

func TestMistakeShowsOnAGrayPhone(t *testing.T) {
	gametest.SkipIfShort(t)
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		g := gametest.PlaySized(t, game.Freestyle, size, "a1 e5")
		options := Options{Theme: theme, Line: points(t, "c7 g7")}
		without := pictureOf(t, g, options).onGrayPhone()
		for _, p := range append(points(t, "a1 e5 c7 g7 g3"), game.Point{Col: size - 1, Row: size - 1}) {
			options.Mistake = &p
			// The square's corners lie beyond any stone.
			if got := change(pictureOf(t, g, options).onGrayPhone(), without, p, 0.6, 0.66); got < 40 {
				t.Errorf("%v changed by only %d", p, got)
			}
		}
	})
}

func TestOptionsWithNothingToShowChangeNothing(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 9, "e5")
	if !bytes.Equal(encoded(t, g, Options{Mistake: &game.Point{Col: 9}, Line: g.Moves(), Graph: &Graph{}}), encoded(t, g, Options{})) {
		t.Error("the picture changed")
	}
}

func TestBetterShowsOnAGrayPhoneAndUnlikeAMistake(t *testing.T) {
	gametest.SkipIfShort(t)
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		g := gametest.PlaySized(t, game.Freestyle, size, "a1 e5")
		plain := Options{Theme: theme, Line: points(t, "c7")}
		without := pictureOf(t, g, plain).onGrayPhone()
		for _, p := range append(points(t, "c7"), game.Point{Col: size - 1, Row: size - 1}) {
			better, mistake := plain, plain
			better.Better, mistake.Mistake = &p, &p
			marked := pictureOf(t, g, better).onGrayPhone()
			if got := change(marked, without, p, 0.53, 0.57); got < 40 {
				t.Errorf("%v changed by only %d", p, got)
			}
			// A mistake's square has corners.
			if got := change(marked, pictureOf(t, g, mistake).onGrayPhone(), p, 0.68, 0.72); got < 20 {
				t.Errorf("%v differs from a mistake by only %d", p, got)
			}
		}
	})
}

func TestBetterKeepsItsTickWhereTheLinePassesThroughIt(t *testing.T) {
	gametest.SkipIfShort(t)
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		g, line := gametest.PlaySized(t, game.Freestyle, size, "a1 e5"), points(t, "c7 g3")
		for i, p := range line {
			alone, crossed := pictureOf(t, g, Options{Theme: theme, Better: &p}), pictureOf(t, g, Options{Theme: theme, Better: &p, Line: line})
			for x := -0.2; x < 0.4; x += 0.05 {
				if alone.near(p, x, 0) != crossed.near(p, x, 0) {
					t.Fatalf("stone %d covers the tick", i+1)
				}
			}
			if alone.near(p, -0.6, -0.6) == crossed.near(p, -0.6, -0.6) {
				t.Errorf("stone %d is not at the disc's edge", i+1)
			}
		}
	})
}

func TestTextMarksTheBetterMove(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 9, "a1 c1")
	for better, want := range map[string]string{
		"g1": " 1 X .?O?. 1 .!!!. .",
		"e1": " 1 X .?O?.!1!. . . .",
		"d1": " 1 X .?O?!!1 . . . .",
		"a1": " 1 X .?O?. 1 . . . .",
	} {
		options := Options{Line: points(t, "e1"), Mistake: new(gametest.Point(t, "c1")), Better: new(gametest.Point(t, better))}
		if got := strings.Split(Text(g, options), "\n")[9]; got != want {
			t.Errorf("better on %s: got %q", better, got)
		}
	}
}
