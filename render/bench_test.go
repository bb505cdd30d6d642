package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"testing"
	"time"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// BenchmarkPNG draws 60 stones on 15×15 and reports how many times as fast PNG
// is as a plain redraw.
func BenchmarkPNG(b *testing.B) {
	const picturesPerRedraw = 20
	g := gametest.Crowded(b, game.Renju, 15, 60, 1)
	face := labelFace(b)
	size := len(encoded(b, g, Options{})) // This also makes the kit.
	race(b, picturesPerRedraw, func() { encoded(b, g, Options{}) }, func() error { return plainRedraw(g, face).EncodePNG(new(bytes.Buffer)) })
	b.ReportMetric(float64(size), "bytes/picture")
}

// BenchmarkGIF replays 60 moves on 15×15 and reports how many times as fast GIF
// is as encoding full frames. Those are drawn beforehand, already in the
// palette, so only image/gif's own work counts against them. Under renju, most
// of GIF's time goes to finding each position's forbidden points.
func BenchmarkGIF(b *testing.B) {
	const replaysPerEncoding = 10
	for name, g := range map[string]game.Game{
		"renju":     gametest.Crowded(b, game.Renju, 15, 60, 1),
		"freestyle": scattered(b, 15, 60, 1),
	} {
		b.Run(name, func(b *testing.B) {
			size, frames := len(animated(b, g, Wood)), fullFrames(b, g)
			race(b, replaysPerEncoding, func() { animated(b, g, Wood) }, func() error { return gif.EncodeAll(io.Discard, frames) })
			b.ReportMetric(float64(size), "bytes/replay")
		})
	}
}

func fullFrames(b *testing.B, g game.Game) *gif.GIF {
	b.Helper()
	frames := &gif.GIF{Delay: make([]int, g.Len()+1)}
	for left := g.Len(); left >= 0; left-- {
		frames.Image = append(frames.Image, pictureOf(b, g.Undo(left), Options{}).Image.(*image.Paletted))
	}
	return frames
}

// race reports how many times as fast one way is as the plain way. They take
// turns, the fast one several runs at a time, so that a busy machine slows both.
func race(b *testing.B, runs int, fastWay func(), plainWay func() error) {
	b.Helper()
	var fast, plain time.Duration
	for b.Loop() {
		start := time.Now()
		for range runs {
			fastWay()
		}
		fast += time.Since(start) / time.Duration(runs)

		start = time.Now()
		if err := plainWay(); err != nil {
			b.Fatal(err)
		}
		plain += time.Since(start)
	}
	b.ReportMetric(float64(fast)/float64(b.N), "ns/op")
	b.ReportMetric(float64(plain)/float64(b.N), "plain-ns/op")
	b.ReportMetric(float64(plain)/float64(fast), "x-faster")
}

func labelFace(b *testing.B) font.Face {
	b.Helper()
	parsed, err := opentype.Parse(gobold.TTF)
	if err != nil {
		b.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 28, DPI: 72})
	if err != nil {
		b.Fatal(err)
	}
	return face
}

// plainRedraw draws a picture of the same size from nothing, the usual way. It
// is spared the grain, the soft shadows and the marks, so it flatters no ratio.
func plainRedraw(g game.Game, face font.Face) *gg.Context {
	l := newLayout(g.Size())
	dc := gg.NewContext(pictureSide, pictureSide)
	dc.SetColor(wood)
	dc.Clear()
	dc.SetColor(ink)
	dc.SetLineWidth(2)
	dc.SetFontFace(face)
	first, last := float64(l.origin), float64(pictureSide-l.origin)
	for i := range l.size {
		at := l.center(game.Point{Col: i, Row: i})
		x, y := float64(at.X), float64(at.Y)
		dc.DrawLine(x, first, x, last)
		dc.DrawLine(first, y, last, y)
		for _, side := range []float64{labelMargin / 2, pictureSide - labelMargin/2} {
			dc.DrawStringAnchored(columnLabel(i), x, side, 0.5, 0.5)
			dc.DrawStringAnchored(rowLabel(i), side, y, 0.5, 0.5)
		}
	}
	dc.Stroke()

	radius := stoneRadius * float64(l.cell)
	for _, p := range g.Moves() {
		x, y := float64(l.center(p).X), float64(l.center(p).Y)
		dc.SetColor(color.NRGBA{A: 70})
		dc.DrawCircle(x+2, y+3, radius)
		dc.Fill()
		lit, unlit := sheen, slate
		if g.At(p) == game.White {
			lit, unlit = shell, dimShell
		}
		gradient := gg.NewRadialGradient(x-radius/3, y-radius/3, 0, x, y, radius)
		gradient.AddColorStop(0, lit)
		gradient.AddColorStop(1, unlit)
		dc.SetFillStyle(gradient)
		dc.DrawCircle(x, y, radius)
		dc.Fill()
	}
	return dc
}
