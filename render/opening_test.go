package render

import (
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestAnOpeningsMarksShowOnAGrayPhoneInEveryTheme(t *testing.T) {
	g := gametest.Play(t, game.Renju, "h8 h9 h7 h6")
	square := &Area{From: game.Point{Col: 4, Row: 4}, To: game.Point{Col: 10, Row: 10}}
	offer, twin := game.Point{Col: 6, Row: 7}, game.Point{Col: 8, Row: 7}
	inSquare := func(p game.Point) bool { return max(p.Col-7, 7-p.Col, p.Row-7, 7-p.Row) <= 3 }
	for _, theme := range []Theme{Wood, Dark, Contrast, Paper} {
		plain := pictureOf(t, g, Options{Theme: theme}).onGrayPhone()
		for opening, isMarked := range map[*Opening]func(game.Point) bool{
			{Zone: square}:               func(p game.Point) bool { return !inSquare(p) },
			{Zone: square, Beyond: true}: inSquare,
			{Offers: []game.Point{offer}, Closed: []game.Point{twin}}: func(p game.Point) bool { return p == offer || p == twin },
		} {
			marked := pictureOf(t, g, Options{Theme: theme, Opening: opening}).onGrayPhone()
			for _, p := range g.Legal() {
				changes := slices.ContainsFunc([]float64{-0.2, 0, 0.2}, func(dx float64) bool {
					difference := brightness(marked.near(p, dx, 0.2)) - brightness(plain.near(p, dx, 0.2))
					return max(difference, -difference) >= 12
				})
				if changes != isMarked(p) {
					t.Fatalf("%s, %+v: %v changes: %v", theme, opening, p, changes)
				}
			}
		}
	}
}

func TestTextShowsAnOpeningsMarks(t *testing.T) {
	g, around := gametest.Play(t, game.Renju, "h8"), &Area{From: game.Point{Col: 6, Row: 6}, To: game.Point{Col: 8, Row: 8}}
	for opening, want := range map[*Opening]string{
		{Zone: around}: ". +(X)+ .", {Zone: around, Beyond: true}: ". -(X)- .",
		{Offers: []game.Point{{Col: 6, Row: 7}}, Closed: []game.Point{{Col: 8, Row: 7}}}: ". x(X)- .",
	} {
		if got := Text(g, Options{Opening: opening}); !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}
