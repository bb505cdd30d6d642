package render

import (
	"image"
	"math"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func graphed(t *testing.T, theme Theme, graph Graph) picture {
	t.Helper()
	return pictureOf(t, gametest.Play(t, game.Freestyle, "h8"), Options{Theme: theme, Graph: &graph})
}

// inPlot returns the brightness at some share of the plot's width from the left, and of its height from the bottom.
func (p picture) inPlot(across, up float64) int {
	scale := float64(p.Bounds().Dx()) / pictureSide
	return brightness(p.At(int(scale*(float64(plot.Min.X)+across*float64(plot.Dx()))), int(scale*(float64(plot.Max.Y)-up*plotHeight))))
}

// differences returns the smallest rectangle outside which two pictures agree.
func differences(a, b picture) (area image.Rectangle) {
	first, second := a.Image.(*image.Paletted), b.Image.(*image.Paletted)
	for i := range min(len(first.Pix), len(second.Pix)) {
		if x, y := i%pictureSide, i/pictureSide; first.Pix[i] != second.Pix[i] {
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return area
}

func TestBlackAreaRisesWithBlacksChancesOnAGrayPhone(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, theme := range allThemes {
		for _, values := range []int{1, 2, 61, 401} {
			chances := make([]float64, values)
			for i := range chances {
				chances[i] = 0.2 + 0.6*float64(i)/float64(max(values-1, 1))
			}
			phone := graphed(t, theme, Graph{Chances: chances}).onGrayPhone()
			for _, across := range []float64{0.1, 0.25, 0.75, 0.95} {
				level := chances[0] + across*(chances[values-1]-chances[0])
				if below, above := phone.inPlot(across, level-0.06), phone.inPlot(across, level+0.06); below > 60 || above < 200 {
					t.Errorf("%s, %d values, %v across: %d below the curve and %d above", theme, values, across, below, above)
				}
				if midline := phone.inPlot(across, 0.495); midline < 50 || midline > 220 {
					t.Errorf("%s, %d values, %v across: the midline is %d", theme, values, across, midline)
				}
			}
		}
	}
}

func TestGraphLeavesTheBoardAlone(t *testing.T) {
	for _, theme := range allThemes {
		with := graphed(t, theme, Graph{Chances: []float64{1, 1}, Moments: []int{0, 1}})
		changed := differences(with, pictureOf(t, gametest.Play(t, game.Freestyle, "h8"), Options{Theme: theme}))
		if with.Bounds().Size() != image.Pt(pictureSide, pictureSide+graphHeight) || changed.Overlaps(image.Rect(0, 0, pictureSide, pictureSide-10)) {
			t.Errorf("%s: the picture is %v, and changed in %v", theme, with.Bounds(), changed)
		}
	}
}

func TestCursorAndMomentsStandAtTheirMoves(t *testing.T) {
	chances := make([]float64, 401)
	plain := graphed(t, Wood, Graph{Chances: chances, At: -1})
	for _, move := range []int{0, 100, 400} {
		for _, graph := range []Graph{{Chances: chances, At: move}, {Chances: chances, Moments: []int{move}, At: -1}} {
			changed := differences(graphed(t, Wood, graph), plain)
			if got, want := (changed.Min.X+changed.Max.X)/2, plot.Min.X+plot.Dx()*move/400; got != want {
				t.Errorf("cursor %d, moments %v: the mark is at %d, want %d", graph.At, graph.Moments, got, want)
			}
		}
	}
}

func TestGraphTamesValuesOutOfRange(t *testing.T) {
	wild := graphed(t, Wood, Graph{Chances: []float64{-1, math.NaN(), math.Inf(1)}, Moments: []int{-1, 3}, At: 3})
	if changed := differences(wild, graphed(t, Wood, Graph{Chances: []float64{0, 0.5, 1}, At: -1})); !changed.Empty() {
		t.Errorf("the graphs differ in %v", changed)
	}
}
