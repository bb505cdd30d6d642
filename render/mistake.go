package render

import (
	"image/color"
	"math"

	"gomokubot/game"
)

// mistakeKit marks a bad move as game records do, with a question mark. A square
// beneath it catches the eye among round stones, even in gray.
type mistakeKit struct {
	square  *sprite
	queries map[game.Color]*sprite // by what stands on the point
	badge   *sprite                // for the square's corner, when a number takes its middle
}

func (m *materials) newMistakeKit(cell float64) mistakeKit {
	query := func(c color.Color) *sprite {
		return newSprite(m.palette, glyphFigure(m.outlines['?'], c, 0.56*cell, 1.1))
	}
	return mistakeKit{
		square:  newSprite(m.palette, squareFigure(m.accent, math.Round(0.58*cell))),
		queries: map[game.Color]*sprite{game.None: query(m.onAccent), game.Black: query(shell), game.White: query(slate)},
		badge:   newSprite(m.palette, m.badgeFigure(math.Round(4+0.19*cell))),
	}
}

// badgeFigure is a mistake's mark in small, with an edge that parts it from any background.
func (m *materials) badgeFigure(half float64) figure {
	return layered(squareFigure(m.onAccent, half+2), squareFigure(m.accent, half), glyphFigure(m.outlines['?'], m.onAccent, 1.45*half, 1.1))
}
