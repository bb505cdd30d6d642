// Package render shows a position as a picture or as text.
//
// Drawing is slow and a picture is needed on every turn, so gg draws each
// stone, mark and glyph only once per theme and board size, as a sprite in a
// fixed palette. A picture is a copy of the bare board with sprites stamped on
// it, one byte a pixel, which a PNG holds as it is.
package render

import (
	"fmt"
	"image"
	"sync"

	"gomokubot/game"
)

// Options says what a picture shows besides the position.
type Options struct {
	// MoveNumbers writes on each stone when it was played, from 1.
	MoveNumbers bool
	// Theme is the picture's look.
	Theme Theme
	// Ghost previews a move with a translucent stone of the side to move. It is
	// left out if the point is taken or off the board, or the game is over.
	Ghost *game.Point
}

// isOpen reports whether a ghost can stand on p.
func isOpen(g game.Game, p game.Point) bool {
	return !g.Over() && image.Pt(p.Col, p.Row).In(image.Rect(0, 0, g.Size(), g.Size())) && g.At(p) == game.None
}

// canvases saves allocating the pixels anew for every picture.
var canvases = sync.Pool{New: func() any {
	return image.NewPaletted(image.Rect(0, 0, pictureSide, pictureSide), nil)
}}

// PNG returns a square picture of the game that marks the last move, the
// winning line and the points that renju forbids to black. It is safe for
// concurrent use.
func PNG(g game.Game, options Options) ([]byte, error) {
	kit, err := kitFor(options.Theme, g.Size())
	if err != nil {
		return nil, fmt.Errorf("draw the board: %w", err)
	}
	canvas := canvases.Get().(*image.Paletted)
	defer canvases.Put(canvas)

	scene{kit, canvas}.draw(g, options)
	encoder := quickEncoder
	if options.MoveNumbers {
		// No two stones are alike now, which makes the file a quarter larger.
		encoder = tightEncoder
	}
	data, err := encoder.encode(canvas)
	if err != nil {
		return nil, fmt.Errorf("encode the board: %w", err)
	}
	return data, nil
}
