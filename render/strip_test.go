package render

import (
	"bytes"
	"image"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestReadyStripsCutNothingOff(t *testing.T) {
	gametest.SkipIfShort(t)
	for size := game.MinSize; size <= game.MaxSize; size++ {
		// Numbered, a last stone has its plaque as well as its shadow.
		options := Options{Theme: allThemes[size%len(allThemes)], MoveNumbers: true}
		kit, err := kitFor(options.Theme, size)
		if err != nil {
			t.Fatal(err)
		}
		drawn := kit.borrowCanvas(pictureSide)
		for row := range size {
			g, err := game.New(game.Freestyle, size, game.Point{Col: 4, Row: row})
			if err != nil {
				t.Fatal(err)
			}
			scene{kit, drawn}.draw(newPosition(g, options))
			if !bytes.Equal(pictureOf(t, g, options).Image.(*image.Paletted).Pix, drawn.Pix) {
				t.Errorf("size %d, row %d: the file is not what was drawn", size, row)
			}
		}
	}
}
