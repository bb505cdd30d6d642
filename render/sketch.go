package render

import (
	"hash/maphash"
	"image"
)

// sketch is a surface that paints nothing, and works out each tile's key.
type sketch struct {
	board *tiledBoard
	keys  []tileKey
}

// stroke is one thing painted on a tile, with its area relative to the tile.
type stroke struct {
	over   tileKey
	area   image.Rectangle
	sprite *sprite
	blend  *blend
	index  int
}

func (s sketch) stamp(sprite *sprite, at image.Point) {
	s.note(stroke{area: sprite.bounds.Add(at), sprite: sprite})
}

func (s sketch) fill(area image.Rectangle, index uint8) {
	s.note(stroke{area: area, index: int(index)})
}

func (s sketch) shade(area image.Rectangle, b *blend) { s.note(stroke{area: area, blend: b}) }

func (s sketch) note(whole stroke) {
	b, area := s.board, whole.area.Intersect(image.Rect(0, 0, pictureSide, pictureSide))
	if area.Empty() {
		return
	}
	for row := int(b.columnAt[area.Min.Y]); row <= int(b.columnAt[area.Max.Y-1]); row++ {
		for column := int(b.columnAt[area.Min.X]); column <= int(b.columnAt[area.Max.X-1]); column++ {
			i, part := row*b.columns+column, whole
			tile := b.Area(i)
			if part.sprite == nil { // a plain area looks the same however far it goes on
				part.area = part.area.Intersect(tile)
			} else if !part.sprite.touches(tile.Sub(whole.area.Min).Add(part.sprite.bounds.Min)) {
				continue
			}
			part.over, part.area = s.keys[i], part.area.Sub(tile.Min)
			s.keys[i] = tileKey(maphash.Comparable(tileSeed, part))
		}
	}
}
