package render

import (
	"bytes"
	"image/png"
	"math/rand/v2"
	"testing"
)

func TestTheLineOfRatingsPassesThroughEachValue(t *testing.T) {
	for _, theme := range []Theme{Wood, Dark, Contrast, Paper} {
		data, err := RatingsPNG(Ratings{Values: []int{1400, 1800, 1600}}, theme)
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		p := ratingsPlot
		// at takes eighths of the plot, from its bottom left.
		at := func(right, up int) int { return brightness(picture.At(p.Min.X+right*p.Dx()/8, p.Max.Y-up*p.Dy()/8)) }
		ground, line := brightness(picture.At(0, 0)), at(4, 8)
		if max(line-ground, ground-line) < 80 {
			t.Errorf("%s: the line has brightness %d on %d", theme, line, ground)
		}
		for _, c := range [][3]int{{0, 0, line}, {2, 4, line}, {6, 6, line}, {8, 4, line}, {1, 7, ground}, {4, 1, ground}, {7, 7, ground}} {
			if got := at(c[0], c[1]); got != c[2] {
				t.Errorf("%s: %v has brightness %d", theme, c, got)
			}
		}
	}
	if _, err := RatingsPNG(Ratings{Values: []int{1500}}, Wood); err == nil {
		t.Error("one value was drawn")
	}
}

func TestTheScaleOfRatingsHoldsThemInAFewRoundSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 5))
	for range 1000 {
		least := random.IntN(3000)
		most := least + random.IntN(1<<random.IntN(12))
		low, high, stride := ratingsScale(least, most)
		if gaps := (high - low) / stride; low > least || high < most || gaps < 1 || gaps > 5 || low%10 != 0 || stride%10 != 0 {
			t.Fatalf("%d to %d gives %d to %d by %d", least, most, low, high, stride)
		}
	}
}

func BenchmarkRatings(b *testing.B) {
	random, r := rand.New(rand.NewPCG(17, 5)), Ratings{Values: []int{1500}}
	for i := range 100 {
		r.Values = append(r.Values, r.Values[i]+random.IntN(41)-20)
	}
	for b.Loop() {
		if _, err := RatingsPNG(r, Wood); err != nil {
			b.Fatal(err)
		}
	}
}
