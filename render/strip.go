package render

import (
	"bytes"
	"image"
	"slices"

	"gomokubot/game"
)

// stripHeight divides pictureSide, and leaves the coordinates above and below the board a strip each.
const stripHeight = 48

// strip is some rows of a PNG file, compressed without regard to any others. A
// picture takes the empty board's strips as they are wherever nothing stands.
type strip struct {
	deflated []byte
	checksum uint32 // of the rows before they were compressed
}

// strips holds those that are ready for a picture, from the top down, and nil for the rest.
type strips [pictureSide / stripHeight]*strip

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
func (k *kit) newEmptyStrips() (empty strips, err error) {
	canvas := k.borrowCanvas(pictureSide)
	defer canvases.Put(canvas)
	scene{k, canvas}.drawEmptyBoard()
	c, err := tightEncoder.borrow()
	if err != nil {
		return strips{}, err
	}
	defer tightEncoder.compressors.Put(c)
	for i := range empty {
		c.reset()
		if err := c.writeRows(canvas, stripArea(i)); err != nil {
			return strips{}, err
		}
		if err := c.pause(); err != nil {
			return strips{}, err
		}
		empty[i] = &strip{bytes.Clone(c.output.Bytes()), c.checksum}
	}
	return empty, nil
}

// untouchedStrips returns the empty board's strips that a position leaves as they are.
func (k *kit) untouchedStrips(p position) (strips, error) {
	if p.ghost != nil || p.mistake != nil || p.better != nil || len(p.line) > 0 {
		return strips{}, nil // These are rare, and guides and badges reach farther than a stone.
	}
	untouched, err := k.emptyStrips()
	for i := range untouched {
		touches := func(point game.Point) bool { return k.surroundings(point).Overlaps(stripArea(i)) }
		if slices.ContainsFunc(p.moves, touches) || slices.ContainsFunc(p.forbidden, touches) {
			untouched[i] = nil
		}
	}
	return untouched, err
}
