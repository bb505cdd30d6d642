package render

import (
	"math"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestGridIsWhereTheLinesAre(t *testing.T) {
	gametest.SkipIfShort(t)
	for size := game.MinSize; size <= game.MaxSize; size++ {
		picture := pictureOf(t, gametest.PlaySized(t, game.Freestyle, size, ""), Options{Graph: &Graph{Chances: []float64{0.5}}})
		x0, y0, step := Grid(size)
		pixel := func(start, steps float64) int {
			return int(math.Round((start + steps*step) * float64(picture.Bounds().Dx())))
		}
		for i := range size {
			x, y := pixel(x0, float64(i)), pixel(y0, float64(i))
			// A line lies evenly on both sides of its place.
			for offset, want := range map[int]bool{-3: false, -1: true, 0: true, 2: false} {
				column, row := picture.At(x+offset, pixel(y0, 0.5)), picture.At(pixel(x0, 0.5), y+offset)
				if brightness(column) < 128 != want || brightness(row) < 128 != want {
					t.Errorf("size %d: %d pixels from line %d are %v and %v", size, offset, i, column, row)
				}
			}
		}
	}
}

func TestNoGridWithoutABoard(t *testing.T) {
	for _, size := range []int{0, game.MinSize - 1, game.MaxSize + 1} {
		if x0, y0, step := Grid(size); x0 != 0 || y0 != 0 || step != 0 {
			t.Errorf("size %d: %v, %v, %v", size, x0, y0, step)
		}
	}
}
