package render

import (
	"fmt"
	"image"
	"image/color"
	"sync"

	"gomokubot/game"
)

// materials is what boards of every size share.
type materials struct {
	palette  *palette
	wood     *image.Paletted
	outlines map[rune]outline
}

var sharedMaterials = sync.OnceValues(func() (*materials, error) {
	outlines, err := loadOutlines()
	if err != nil {
		return nil, err
	}
	p := newPalette()
	return &materials{palette: p, wood: newWood(p), outlines: outlines}, nil
})

// kit is all the sprites for one board size. It never changes once made.
type kit struct {
	*materials
	layout

	labels    lettering
	star      sprite
	shadow    sprite
	stones    map[game.Color]stoneKit
	forbidden sprite
	halo      sprite
	links     map[image.Point]sprite // by the diagonal step to the next stone
}

// stoneKit is one side's stone and the marks that stand out on it.
type stoneKit struct {
	stone        sprite
	ring         sprite // marks the last move
	plaque       sprite // marks it when the stone carries a number
	shortNumbers lettering
	longNumbers  lettering // for three digits
}

// kits makes each size's kit when it is first needed.
var kits [game.MaxSize + 1]struct {
	once sync.Once
	kit  *kit
}

func kitFor(size int) (*kit, error) {
	if size < game.MinSize || size > game.MaxSize {
		return nil, fmt.Errorf("no board has size %d", size)
	}
	m, err := sharedMaterials()
	if err != nil {
		return nil, err
	}
	slot := &kits[size]
	slot.once.Do(func() { slot.kit = m.newKit(newLayout(size)) })
	return slot.kit, nil
}

func (m *materials) newKit(l layout) *kit {
	cell := float64(l.cell)
	k := &kit{
		materials: m,
		layout:    l,
		labels:    m.newLettering(digits+letters[:l.size], ink, min(16+cell/12, 22), 1),
		star:      newSprite(m.palette, discFigure(ink, 2.3+0.06*cell)),
		shadow:    newSprite(m.palette, shadowFigure(cell)),
		stones: map[game.Color]stoneKit{
			game.Black: m.newStoneKit(game.Black, shell, shell, cell),
			game.White: m.newStoneKit(game.White, slate, crimson, cell),
		},
		forbidden: newSprite(m.palette, crossFigure(cell)),
		halo:      newSprite(m.palette, haloFigure(cell)),
		links:     map[image.Point]sprite{},
	}
	for _, step := range []image.Point{{1, 1}, {1, -1}} {
		k.links[step] = newSprite(m.palette, linkFigure(step, cell))
	}
	return k
}

func (m *materials) newStoneKit(side game.Color, number, mark color.Color, cell float64) stoneKit {
	return stoneKit{
		stone:        newSprite(m.palette, stoneFigure(side, cell)),
		ring:         newSprite(m.palette, ringFigure(mark, 0.16*cell, 0.27*cell)),
		plaque:       newSprite(m.palette, plaqueFigure(mark, cell)),
		shortNumbers: m.newLettering(digits, number, 0.37*cell, 0.95),
		longNumbers:  m.newLettering(digits, number, 0.35*cell, 0.82),
	}
}
