// Package render shows a position as a picture or as text, and a game as an animation.
//
// Drawing is slow and a picture is needed on every turn, so gg draws each
// stone, mark and glyph only once per theme and board size, as a sprite in a
// fixed palette. A picture is the bare board with sprites stamped on it, one
// byte a pixel. Most are not even painted, but joined from tiles that earlier
// pictures have left compressed.
package render

import (
	"fmt"

	"gomokubot/game"
	"gomokubot/render/internal/pngenc"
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
	// Line is how play might go on, the side to move first. Its stones are
	// numbered from 1 and look unplayed. One that could not be a Ghost, or
	// repeats a point, is left out, and the others keep their numbers and sides.
	Line []game.Point
	// Mistake marks a bad move with a square and a question mark, whatever
	// stands on its point. It is left out if the point is off the board.
	Mistake *game.Point
	// Better marks the move that should have been played, with a tick on a disc. A stone of the Line
	// there moves to the disc's edge. It is left out if the point is taken or off the board.
	Better *game.Point
	// Frames are drawn around areas, between the lines and beneath the stones.
	// What lies off the board is left out.
	Frames []Area
	// Threats each get a loop around their stones. One that is no line on the board is left out.
	Threats []game.Threat
	// Opening shades the points that it closes, and shows its offers.
	Opening *Opening
	// Tally writes on each point how many have voted for it. The first leads, and stands out
	// by its shape. A point that could not be a Ghost is left out.
	Tally []Votes
	// Marks each get a triangle, whatever stands on the point. One that is off the board is left out.
	Marks []game.Point
	// Branches are moves that could each come next. They look unplayed. One that could not be a Ghost is left out.
	Branches []game.Point
	// Graph adds a strip under the board, which makes the picture taller.
	Graph *Graph
}

// PNG returns a picture of the game that marks the last move, the winning line
// and the points that Game.Forbidden lists. It is square unless it has a
// Graph. PNG is safe for concurrent use.
func PNG(g game.Game, options Options) ([]byte, error) {
	defer acquireRenderSlot()()
	kit, err := kitFor(options.Theme, g.Size())
	if err != nil {
		return nil, fmt.Errorf("draw the board: %w", err)
	}
	shown, height := newPosition(g, options), pictureSide
	hasGraph := options.Graph != nil && len(options.Graph.Chances) > 0
	if hasGraph {
		height += graphHeight
	} else if !shown.numbered && len(shown.line) == 0 { // Numbered stones share no tiles, so tiles would suit them badly.
		return kit.encodeTiles(shown), nil
	}
	canvas := kit.borrowCanvas(height)
	defer canvases.Put(canvas)
	kit.draw(canvas, shown)
	if hasGraph {
		chart{kit.graphKit(), *options.Graph, canvas}.draw()
	}
	return pngenc.Encode(canvas), nil
}
