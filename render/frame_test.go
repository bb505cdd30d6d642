package render

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func square(col, row, side int) Area {
	return Area{game.Point{Col: col, Row: row}, game.Point{Col: col + side - 1, Row: row + side - 1}}
}

// shift returns how far apart in brightness two pictures are near a point.
func shift(a, b picture, p game.Point, dx, dy float64) int {
	d := brightness(a.near(p, dx, dy)) - brightness(b.near(p, dx, dy))
	return max(d, -d)
}

func TestFrameShowsOnAGrayPhone(t *testing.T) {
	for _, theme := range allThemes {
		for _, size := range []int{game.MinSize, game.DefaultSize, game.MaxSize} {
			g, area := gametest.PlaySized(t, game.Freestyle, size, "c3"), square(2, 2, 5)
			plain, framed := pictureOf(t, g, Options{Theme: theme}).onGrayPhone(), pictureOf(t, g, Options{Theme: theme, Frames: []Area{area}}).onGrayPhone()
			for _, d := range []int{
				shift(plain, framed, area.From, -0.5, -1.5), shift(plain, framed, area.From, 1.5, 0.5),
				shift(plain, framed, area.To, 0.5, 1.5), shift(plain, framed, area.To, -1.5, -0.5),
			} {
				if d < 60 {
					t.Errorf("%s, size %d: a side stands out by only %d", theme, size, d)
				}
			}
			if shift(plain, framed, area.From, 1.5, -1.5) != 0 || shift(plain, framed, area.From, 0, 0) != 0 {
				t.Errorf("%s, size %d: the inside has changed", theme, size)
			}
		}
	}
}

func TestAFrameAlongTheEdgeCoversNoCoordinate(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, theme := range allThemes {
		for size := game.MinSize; size <= game.MaxSize; size++ {
			kit, err := kitFor(theme, size)
			if err != nil {
				t.Fatal(err)
			}
			canvas := kit.borrowCanvas(pictureSide)
			kit.drawSlab(canvas)
			scene{kit, pixels{canvas}}.drawFrame(square(0, 0, size))
			framed := bytes.Clone(canvas.Pix)
			kit.drawCoordinates(canvas)
			covered, outer := 0, kit.outside(square(0, 0, size))
			for i, index := range canvas.Pix {
				if index != framed[i] && image.Pt(i%pictureSide, i/pictureSide).In(outer) {
					covered++
				}
			}
			if covered > 0 {
				t.Errorf("%s, size %d: %d pixels of the coordinates lie in the frame", theme, size, covered)
			}
		}
	}
}

func TestLoopShowsOnAGrayPhoneAndLeavesTheStonesTheirFaces(t *testing.T) {
	for _, theme := range allThemes {
		for _, size := range []int{game.MinSize, game.DefaultSize, game.MaxSize} {
			g := gametest.PlaySized(t, game.Freestyle, size, "c5 a1 d5 a9 f5")
			options := Options{Theme: theme, MoveNumbers: true}
			plain := pictureOf(t, g, options)
			options.Threats = g.Threats(game.Black)
			looped, gap := pictureOf(t, g, options), gametest.Point(t, "e5")
			if d := shift(plain.onGrayPhone(), looped.onGrayPhone(), gap, 0.3, 0.53); d < 60 {
				t.Errorf("%s, size %d: the loop stands out by only %d", theme, size, d)
			}
			for _, stone := range options.Threats[0] {
				before, _ := plain.face(stone)
				if after, _ := looped.face(stone); after != before {
					t.Errorf("%s, size %d: the number on %v has changed", theme, size, stone)
				}
			}
		}
	}
}

func TestFramesAndThreatsOffTheBoardAreLeftOut(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 9, "e5")
	options := Options{
		Frames:  []Area{square(9, 0, 3), square(-5, -5, 5), square(4, 4, 0)},
		Threats: []game.Threat{nil, points(t, "e5"), points(t, "e5 e5"), points(t, "a1 b3"), points(t, "h8 k11")},
	}
	if !bytes.Equal(encoded(t, g, options), encoded(t, g, Options{})) || Text(g, options) != Text(g, Options{}) {
		t.Error("they changed the board")
	}
}

func TestTextWithFrameAndThreat(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 9, "e3 a1 f3 a9 h3 i1")
	rows := strings.Split(Text(g, Options{Frames: []Area{square(6, 1, 5)}, Threats: g.Threats(game.Black)}), "\n")
	want := `
 4 . . . . . .|. . .|
 3 . . . .*X*X*.*X*.|
 2 . . . . . .|. . .|
 1 O . . . . . . .(O)`
	if got := "\n" + strings.Join(rows[6:10], "\n"); got != want {
		t.Errorf("got%s", got)
	}
}

// BenchmarkMarks draws a young game, which leaves the most rows untouched, with and without what a live board adds.
func BenchmarkMarks(b *testing.B) {
	g := gametest.Play(b, game.Freestyle, "h8 g7 h9 h7 i9 j10 g9 f9 i8 i7")
	for name, options := range map[string]Options{
		"none": {}, "frame5": {Frames: []Area{square(5, 5, 5)}}, "frame8": {Frames: []Area{square(4, 4, 8)}},
		"frame5+threat": {Frames: []Area{square(5, 5, 5)}, Threats: g.Threats(game.White)},
	} {
		b.Run(name, func(b *testing.B) {
			encoded(b, g, options)
			for b.Loop() {
				encoded(b, g, options)
			}
		})
	}
}
