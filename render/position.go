package render

import (
	"cmp"
	"image"
	"slices"

	"gomokubot/game"
)

// position is all that a board shows, less what the options ask for in vain.
// It is worked out once, however many parts of the picture are drawn from it.
type position struct {
	game.Game
	stones, winning, forbidden []game.Point

	numbered               bool
	line                   []plannedStone
	ghost, mistake, better *game.Point // nil for none
	frames                 []Area
	marks, branches        []game.Point
	loops                  []loop
	tally                  []Votes
	opening                *Opening // nil for none
}

// plannedStone is a move of a line of play.
type plannedStone struct {
	game.Point
	side   game.Color
	number int
}

func newPosition(g game.Game, options Options) position {
	p := position{Game: g, stones: g.Stones(), winning: g.WinningLine(), forbidden: g.Forbidden(), numbered: options.MoveNumbers}
	// Shadows that overlap are blended in this order, so a position looks the same however it came about.
	slices.SortFunc(p.stones, func(a, b game.Point) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	p.opening = options.Opening
	p.tally = slices.DeleteFunc(slices.Clone(options.Tally), func(v Votes) bool { return v.Count < 1 || !p.isOpen(v.Point) })
	p.marks = slices.DeleteFunc(slices.Clone(options.Marks), func(point game.Point) bool { return !p.isOnBoard(point) })
	p.branches = slices.DeleteFunc(slices.Clone(options.Branches), func(point game.Point) bool { return !p.isOpen(point) })
	side := g.Turn()
	for i, point := range options.Line {
		if p.isOpen(point) && !p.isPlanned(point) {
			p.line = append(p.line, plannedStone{point, side, i + 1})
		}
		side = side.Opponent()
	}
	if options.Ghost != nil && p.isOpen(*options.Ghost) {
		p.ghost = options.Ghost
	}
	if options.Mistake != nil && p.isOnBoard(*options.Mistake) {
		p.mistake = options.Mistake
	}
	if options.Better != nil && p.isOnBoard(*options.Better) && g.At(*options.Better) == game.None {
		p.better = options.Better
	}
	for _, area := range options.Frames {
		if area, ok := area.within(g.Size()); ok {
			p.frames = append(p.frames, area)
		}
	}
	for _, threat := range options.Threats {
		if l, ok := newLoop(threat); ok && p.isOnBoard(threat[0]) && p.isOnBoard(threat[len(threat)-1]) {
			p.loops = append(p.loops, l)
		}
	}
	return p
}

func (p position) isOnBoard(point game.Point) bool {
	return image.Pt(point.Col, point.Row).In(image.Rect(0, 0, p.Size(), p.Size()))
}

// isOpen reports whether a stone may yet come to stand on a point.
func (p position) isOpen(point game.Point) bool {
	return !p.Over() && p.isOnBoard(point) && p.At(point) == game.None
}

func (p position) isPlanned(point game.Point) bool {
	return slices.ContainsFunc(p.line, func(stone plannedStone) bool { return stone.Point == point })
}

func (p position) isNumbered(point game.Point) bool {
	return p.numbered && p.At(point) != game.None || p.isPlanned(point)
}

func (p position) isMistake(point game.Point) bool { return p.mistake != nil && *p.mistake == point }
