package render

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"slices"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
	"gomokubot/render/internal/gifenc"
)

func animated(tb testing.TB, g game.Game, theme Theme) []byte {
	tb.Helper()
	data, err := GIF(g, theme)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// checkReplay plays a game's GIF as a viewer does, and compares every so many frames, and the last, with the stills.
func checkReplay(t *testing.T, g game.Game, theme Theme, every int) {
	t.Helper()
	animation, err := gif.DecodeAll(bytes.NewReader(animated(t, g, theme)))
	if err != nil {
		t.Fatal(err)
	}
	if len(animation.Image) != g.Len()+1 || animation.LoopCount != 0 {
		t.Fatalf("%d frames for %d moves, loop count %d", len(animation.Image), g.Len(), animation.LoopCount)
	}
	screen := image.NewPaletted(image.Rect(0, 0, animation.Config.Width, animation.Config.Height), nil)
	for i, frame := range animation.Image {
		if delay, last := animation.Delay[i], i == g.Len(); delay < 10 || delay >= 300 != last || animation.Disposal[i] != gif.DisposalNone {
			t.Fatalf("frame %d has delay %d and disposal %d", i, delay, animation.Disposal[i])
		}
		for j, index := range frame.Pix {
			if index != gifenc.ClearIndex {
				screen.SetColorIndex(frame.Rect.Min.X+j%frame.Stride, frame.Rect.Min.Y+j/frame.Stride, index)
			}
		}
		if i%every != 0 && i != g.Len() {
			continue
		}
		still := pictureOf(t, g.Undo(g.Len()-i), Options{Theme: theme}).Image.(*image.Paletted)
		if _, _, _, alpha := frame.Palette[gifenc.ClearIndex].RGBA(); alpha != 0 || !slices.Equal(frame.Palette[:len(still.Palette)], still.Palette) {
			t.Fatalf("frame %d has other colors than the still picture", i)
		}
		if !bytes.Equal(screen.Pix, still.Pix) {
			t.Fatalf("frame %d differs from the still picture", i)
		}
	}
}

func TestReplayShowsTheStillPictures(t *testing.T) {
	gametest.SkipIfShort(t)
	inEveryLook(t, func(t *testing.T, theme Theme, size int) {
		// A forbidden point comes and goes, and a diagonal wins from a corner.
		checkReplay(t, gametest.PlaySized(t, game.Renju, size, "f3 a1 h3 b2 g2 c3 g4 g3 a9 e5 i9 d4"), theme, 1)
	})
}

func TestReplayOfSixtyMovesFitsIn300KB(t *testing.T) {
	gametest.SkipIfShort(t)
	checkReplay(t, gametest.Crowded(t, game.Renju, 15, 60, 1), Wood, 1)
	for seed := range uint64(3) {
		for name, g := range map[string]game.Game{
			"crowded":   gametest.Crowded(t, game.Renju, 15, 60, seed),
			"scattered": scattered(t, 15, 60, seed),
		} {
			for _, theme := range allThemes {
				size := len(animated(t, g, theme))
				t.Logf("%s, seed %d, %s: %d bytes", name, seed, theme, size)
				if size > 300_000 {
					t.Errorf("%s, seed %d, %s: too large", name, seed, theme)
				}
			}
		}
	}
}

func TestReplayOfTheShortestAndLongestGames(t *testing.T) {
	gametest.SkipIfShort(t)
	full := fullBoard(t, game.MaxSize)
	for _, moves := range []int{0, 1, full.Len()} {
		t.Run(fmt.Sprint(moves), func(t *testing.T) { checkReplay(t, full.Undo(full.Len()-moves), Wood, 50) })
	}
}

func TestReplayRefusesWhatPNGDoes(t *testing.T) {
	if _, err := GIF(game.Game{}, Wood); err == nil {
		t.Error("replayed a game that has no board")
	}
	if _, err := GIF(gametest.Play(t, game.Freestyle, "h8"), "marble"); err == nil {
		t.Error("replayed in an unknown theme")
	}
}
