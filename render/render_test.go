package render

import (
	"bytes"
	"image"
	"slices"
	"sync"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

var numbered = Options{MoveNumbers: true}

// This test comes first so that its goroutines also race to make the kits.
func TestConcurrentCallsDrawTheSamePictures(t *testing.T) {
	games := make([]game.Game, 16)
	pictures := make([][]byte, len(games))
	for i := range games {
		games[i] = scattered(t, game.MinSize+i%4*3, 30, uint64(i))
	}
	options := func(i int) Options { return Options{MoveNumbers: true, Theme: allThemes[i%len(allThemes)]} }
	var group sync.WaitGroup
	for i, g := range games {
		group.Go(func() {
			var err error
			if pictures[i], err = PNG(g, options(i)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for i, g := range games {
		if !bytes.Equal(pictures[i], encoded(t, g, options(i))) {
			t.Errorf("game %d looks different when drawn alone", i)
		}
	}
}

func TestStonesAreWhereTheyWerePlayed(t *testing.T) {
	gametest.SkipIfShort(t)
	for size := game.MinSize; size <= game.MaxSize; size++ {
		g := scattered(t, size, size*size/3, uint64(size))
		picture := pictureOf(t, g, Options{})
		for _, p := range allPoints(size) {
			if got := picture.stoneAt(p); got != g.At(p) {
				t.Errorf("size %d: %v shows %v, want %v", size, p, got, g.At(p))
			}
		}
	}
}

func TestA1IsAtTheBottomLeft(t *testing.T) {
	picture := pictureOf(t, gametest.Play(t, game.Freestyle, "a1 h8"), Options{})
	if c := picture.At(pictureSide/10, pictureSide*9/10); brightness(c) > 100 {
		t.Errorf("the bottom left corner is %v, want a black stone", c)
	}
}

func TestStarPoints(t *testing.T) {
	for size, want := range map[int][]string{
		9:  {"c3", "g3", "e5", "c7", "g7"},
		15: {"d4", "l4", "h8", "d12", "l12"},
		19: {"d4", "j4", "p4", "d10", "j10", "p10", "d16", "j16", "p16"},
		20: {"d4", "q4", "d17", "q17"},
	} {
		picture := pictureOf(t, gametest.PlaySized(t, game.Freestyle, size, ""), Options{})
		var got []string
		for _, p := range allPoints(size) {
			if picture.around(p, 3.6/float64(picture.cell)) < 60 {
				got = append(got, p.String())
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("size %d: star points are %v, want %v", size, got, want)
		}
	}
}

func TestCoordinatesShowOnAllSidesOfAPhone(t *testing.T) {
	for _, size := range []int{9, 15, 20} {
		phone := pictureOf(t, gametest.PlaySized(t, game.Freestyle, size, ""), Options{}).onGrayPhone()
		for i := range size {
			at := phone.center(game.Point{Col: i, Row: i}).Mul(320).Div(pictureSide)
			for _, label := range []image.Point{{at.X, 11}, {at.X, 309}, {11, at.Y}, {309, at.Y}} {
				if height := inkHeight(phone, image.Rectangle{label, label}.Inset(-6)); height < 6 {
					t.Errorf("size %d: the label at %v is %d pixels high", size, label, height)
				}
			}
		}
	}
}

// inkHeight counts the rows of an area that hold something dark.
func inkHeight(picture image.Image, area image.Rectangle) int {
	rows := map[int]bool{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if brightness(picture.At(x, y)) < 135 {
				rows[y] = true
			}
		}
	}
	return len(rows)
}

func TestOnlyTheLastMoveStandsOutOnAGrayPhone(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, size := range []int{9, 15, 20} {
		for _, moves := range []int{40, 41} {
			g := gametest.Crowded(t, game.Freestyle, size, moves, 7)
			last, _ := g.Last()
			// The mark is on the stone, or around it if a number is there.
			for distance, options := range map[float64]Options{0.22: {}, 0.58: numbered} {
				phone := pictureOf(t, g, options).onGrayPhone()
				for _, p := range g.Moves() {
					level := phone.around(p, distance)
					marked := g.At(p) == game.Black && level > 205 || g.At(p) == game.White && level < 110
					if marked != (p == last) {
						t.Errorf("size %d, %+v, last move %v: %v has brightness %d", size, options, last, p, level)
					}
				}
			}
		}
	}
}

func TestWinningLineIsMarkedAndKeepsItsNumbers(t *testing.T) {
	for name, list := range map[string]string{
		"row on the edge":    "a1 c5 b1 e5 c1 g5 d1 i5 e1",
		"column on the edge": "a1 i9 c1 i8 e1 i7 a3 i5 c3 i6",
		"rising":             "e5 a9 f6 c9 g7 e9 h8 a7 i9",
		"falling six":        "d6 a1 e5 c1 f4 e1 h2 a3 i1 c3 g3",
	} {
		t.Run(name, func(t *testing.T) {
			g := gametest.PlaySized(t, game.Freestyle, 9, list)
			before := g.Undo(1)
			won, open := pictureOf(t, g, numbered), pictureOf(t, before, numbered)
			haloed := func(picture picture, p game.Point) bool { return isRed(picture.near(p, 0.375, 0.375)) }
			for _, p := range before.Moves() {
				if want := slices.Contains(g.WinningLine(), p); haloed(won, p) != want {
					t.Errorf("%v: marked as winning is %v, want %v", p, !want, want)
				}
				if haloed(open, p) && p != before.Moves()[before.Len()-1] {
					t.Errorf("%v is marked as winning before the win", p)
				}
				got, _ := won.face(p)
				if want, _ := open.face(p); got != want {
					t.Errorf("the win changed the number on %v", p)
				}
			}
		})
	}
}

func TestForbiddenPointsShowOnlyUnderRenju(t *testing.T) {
	for rule, want := range map[game.Rule][]string{game.Renju: {"h8"}, game.Freestyle: nil} {
		g := gametest.Play(t, rule, "g8 a1 i8 a3 h7 a5 h9 a7")
		picture := pictureOf(t, g, Options{})
		var got []string
		for _, p := range allPoints(g.Size()) {
			if isRed(picture.near(p, 0, 0)) {
				got = append(got, p.String())
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: crosses on %v, want %v", rule, got, want)
		}
	}
}

func TestEveryMoveOfAFullBoardHasItsOwnNumber(t *testing.T) {
	g := fullBoard(t, game.MaxSize)
	with, without := pictureOf(t, g, numbered), pictureOf(t, g, Options{})
	seen := map[string]int{}
	for i, p := range g.Moves() {
		pattern, inked := with.face(p)
		if !inked || seen[pattern] != 0 {
			t.Errorf("move %d has no number, or that of move %d", i+1, seen[pattern])
		}
		seen[pattern] = i + 1
		if _, inked := without.face(p); inked && i+1 < g.Len() {
			t.Errorf("move %d has a number that nobody asked for", i+1)
		}
	}
}

func TestMarksInTheCornersFitThePicture(t *testing.T) {
	for size := game.MinSize; size <= game.MaxSize; size++ {
		for _, corner := range []game.Point{{}, {Col: size - 1, Row: size - 1}} {
			g, err := game.New(game.Freestyle, size, corner)
			if err != nil {
				t.Fatal(err)
			}
			if got := pictureOf(t, g, numbered).stoneAt(corner); got != game.Black {
				t.Errorf("size %d: %v shows %v", size, corner, got)
			}
		}
	}
}

func TestSixtyStonesFitIn70KB(t *testing.T) {
	gametest.SkipIfShort(t)
	for seed := range uint64(5) {
		for name, g := range map[string]game.Game{
			"crowded":   gametest.Crowded(t, game.Renju, 15, 60, seed),
			"scattered": scattered(t, 15, 60, seed),
		} {
			for _, theme := range allThemes {
				for _, options := range []Options{{Theme: theme}, {Theme: theme, MoveNumbers: true, Ghost: &g.Legal()[0]}, {Theme: theme, MoveNumbers: true}} {
					if size := len(encoded(t, g, options)); size > 70_000 {
						t.Errorf("%s, seed %d, %+v: %d bytes", name, seed, options, size)
					}
				}
			}
		}
	}
}

func TestZeroGameIsRefused(t *testing.T) {
	if _, err := PNG(game.Game{}, Options{}); err == nil {
		t.Error("drew a game that has no board")
	}
}
