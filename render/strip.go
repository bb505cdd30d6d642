package render

import (
	"image"
	"slices"

	"gomokubot/game"
	"gomokubot/render/internal/pngenc"
)

// stripHeight divides pictureSide, and leaves the coordinates above and below the board a strip each.
const stripHeight = 48

// strips holds the rows of a picture that are compressed already, from the top down, and nil
// for the rest. A picture takes the empty board's strips as they are wherever nothing stands.
type strips [pictureSide / stripHeight]*pngenc.Strip

func stripArea(i int) image.Rectangle {
	return image.Rect(0, i*stripHeight, pictureSide, (i+1)*stripHeight)
}

// missing returns an area that holds every strip that is not ready, and so has to be drawn.
func (s strips) missing() (area image.Rectangle) {
	for i, ready := range s {
		if ready == nil {
			area = area.Union(stripArea(i))
		}
	}
	return area
}

// newEmptyStrips compresses the empty board.
func (k *kit) newEmptyStrips() (empty strips) {
	canvas := k.borrowCanvas(pictureSide)
	defer canvases.Put(canvas)
	scene{k, canvas}.drawEmptyBoard()
	for i := range empty {
		empty[i] = pngenc.Tight.Strip(canvas, stripArea(i).Min.Y, stripArea(i).Max.Y)
	}
	return empty
}

// untouchedStrips returns the empty board's strips that a position leaves as they are.
func (k *kit) untouchedStrips(p position) strips {
	if p.ghost != nil || p.mistake != nil || p.better != nil || len(p.line) > 0 || p.opening != nil || len(p.marks)+len(p.branches) > 0 {
		return strips{} // These are rare, and guides and badges reach farther than a stone.
	}
	untouched := k.emptyStrips()
	for i := range untouched {
		touches := func(point game.Point) bool { return k.surroundings(point).Overlaps(stripArea(i)) }
		if slices.ContainsFunc(p.stones, touches) || slices.ContainsFunc(p.forbidden, touches) ||
			slices.ContainsFunc(p.frames, func(a Area) bool { return k.outside(a).Overlaps(stripArea(i)) }) ||
			slices.ContainsFunc(p.tally, func(v Votes) bool { return touches(v.Point) }) ||
			slices.ContainsFunc(p.loops, func(l loop) bool { return slices.ContainsFunc(l.points, touches) }) {
			untouched[i] = nil
		}
	}
	return untouched
}
