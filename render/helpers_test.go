package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// picture is a decoded PNG, to be probed in units of cells around a point.
type picture struct {
	image.Image
	layout
}

func encoded(tb testing.TB, g game.Game, options Options) []byte {
	tb.Helper()
	data, err := PNG(g, options)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func pictureOf(tb testing.TB, g game.Game, options Options) picture {
	tb.Helper()
	decoded, err := png.Decode(bytes.NewReader(encoded(tb, g, options)))
	if err != nil {
		tb.Fatal(err)
	}
	return picture{decoded, newLayout(g.Size())}
}

// onGrayPhone returns the picture 320 pixels wide and without color.
func (p picture) onGrayPhone() picture {
	small := image.NewGray(image.Rect(0, 0, 320, 320*p.Bounds().Dy()/pictureSide))
	draw.BiLinear.Scale(small, small.Rect, p, p.Bounds(), draw.Src, nil)
	return picture{small, p.layout}
}

// near returns the color dx cells right of a point and dy cells below it.
func (p picture) near(point game.Point, dx, dy float64) color.Color {
	center, scale := p.center(point), float64(p.Bounds().Dx())/pictureSide
	return p.At(int((float64(center.X)+dx*float64(p.cell))*scale), int((float64(center.Y)+dy*float64(p.cell))*scale))
}

// around returns the mean brightness on the four diagonals, which miss the
// grid, at some distance in cells from a point.
func (p picture) around(point game.Point, distance float64) int {
	d, sum := distance/math.Sqrt2, 0
	for _, corner := range [][2]float64{{d, d}, {d, -d}, {-d, d}, {-d, -d}} {
		sum += brightness(p.near(point, corner[0], corner[1]))
	}
	return sum / 4
}

// stoneAt looks between where a stone's marks and its rim would be.
func (p picture) stoneAt(point game.Point) game.Color {
	c := color.NRGBAModel.Convert(p.near(point, 0.26, -0.26)).(color.NRGBA)
	switch {
	case int(c.R)-int(c.B) > 40:
		return game.None
	case brightness(c) < 128:
		return game.Black
	default:
		return game.White
	}
}

// face returns which pixels in the middle of a stone contrast with its color.
func (p picture) face(point game.Point) (pattern string, inked bool) {
	var pixels []byte
	black, center, reach := p.stoneAt(point) == game.Black, p.center(point), p.cell/5
	for y := -reach; y <= reach; y++ {
		for x := -3 * reach / 2; x <= 3*reach/2; x++ {
			level, pixel := brightness(p.At(center.X+x, center.Y+y)), byte(' ')
			if black && level > 170 || !black && level < 110 {
				pixel, inked = '#', true
			}
			pixels = append(pixels, pixel)
		}
	}
	return string(pixels), inked
}

func brightness(c color.Color) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }

func isRed(c color.Color) bool {
	r, g, b, _ := c.RGBA()
	return r > 0x9000 && g < 0x5000 && b < 0x5000
}

func points(t *testing.T, names string) (list []game.Point) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		list = append(list, gametest.Point(t, name))
	}
	return list
}

func allPoints(size int) []game.Point {
	points := make([]game.Point, size*size)
	for i := range points {
		points[i] = game.Point{Col: i % size, Row: i / size}
	}
	return points
}

// scattered plays n random moves all over the board, its edges included.
func scattered(tb testing.TB, size, n int, seed uint64) game.Game {
	tb.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	g := gametest.PlaySized(tb, game.Freestyle, size, "")
	for g.Len() < n {
		if next, err := g.Play(game.Point{Col: random.IntN(size), Row: random.IntN(size)}); err == nil && !next.Over() {
			g = next
		}
	}
	return g
}

// fullBoard fills a board whose size is a multiple of four without making five.
func fullBoard(t *testing.T, size int) game.Game {
	t.Helper()
	var black, white, moves []game.Point
	for _, p := range allPoints(size) {
		if (p.Col+2*p.Row)%4 < 2 {
			black = append(black, p)
		} else {
			white = append(white, p)
		}
	}
	for i := range black {
		moves = append(moves, black[i], white[i])
	}
	g, err := game.New(game.Freestyle, size, moves...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}
