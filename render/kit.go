package render

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"sync"

	"gomokubot/game"
)

// materials is what one theme's boards of every size share.
type materials struct {
	style
	palette  *palette
	bare     *image.Paletted
	outlines map[rune]outline
	graphKit func() *graphKit

	// kits makes each size's kit when it is first needed.
	kits [game.MaxSize + 1]struct {
		once sync.Once
		kit  *kit
	}
}

var (
	sharedOutlines = sync.OnceValues(loadOutlines)
	// themes makes each theme's materials when they are first needed.
	themes = map[Theme]func() (*materials, error){
		Wood:     lazyMaterials(woodStyle),
		Dark:     lazyMaterials(darkStyle),
		Contrast: lazyMaterials(contrastStyle),
		Paper:    lazyMaterials(paperStyle),
	}
)

func lazyMaterials(newStyle func() style) func() (*materials, error) {
	return sync.OnceValues(func() (*materials, error) {
		outlines, err := sharedOutlines()
		if err != nil {
			return nil, err
		}
		s := newStyle()
		p := newPalette(s.ramps)
		m := &materials{style: s, palette: p, bare: s.board(p), outlines: outlines}
		m.graphKit = sync.OnceValue(m.newGraphKit)
		return m, nil
	})
}

// plainBoard returns a bare board of one color.
func plainBoard(p *palette, c color.NRGBA) *image.Paletted {
	board := image.NewPaletted(image.Rect(0, 0, pictureSide, pictureSide), p.model())
	fill(board, board.Rect, p.nearest(c))
	return board
}

// kit is all the sprites for one theme and board size. It never changes once
// made. All 48 take about 25 MB with their materials and empty tiles, so none is ever dropped.
type kit struct {
	*materials
	layout

	labels     lettering
	star       *sprite
	shadow     *sprite // nil in a flat theme
	stones     map[game.Color]stoneKit
	forbidden  *sprite
	halo       *sprite
	mistake    mistakeKit
	betterMark betterKit
	links      map[image.Point]*sprite // by the diagonal step to the next stone
	loops      func() loopKits
	marks      func() markKit
	tally      func() tallyKit

	tiledBoard func() *tiledBoard
}

// stoneKit is one side's stone and the marks that stand out on it.
type stoneKit struct {
	stone        *sprite
	underNumber  *sprite // the stone, when it carries a number
	ghost        *sprite
	planned      *sprite // a stone of a line of play
	last         *sprite // marks the last move
	plaque       *sprite // marks it when the stone carries a number
	shortNumbers lettering
	longNumbers  lettering // for three digits
}

func kitFor(theme Theme, size int) (*kit, error) {
	if size < game.MinSize || size > game.MaxSize {
		return nil, fmt.Errorf("no board has size %d", size)
	}
	load, ok := themes[cmp.Or(theme, Wood)]
	if !ok {
		return nil, fmt.Errorf("there is no theme %q", theme)
	}
	m, err := load()
	if err != nil {
		return nil, err
	}
	slot := &m.kits[size]
	slot.once.Do(func() { slot.kit = m.newKit(newLayout(size)) })
	return slot.kit, nil
}

func (m *materials) newKit(l layout) *kit {
	cell := float64(l.cell)
	k := &kit{
		materials: m,
		layout:    l,
		labels:    m.newLettering(digits+letters[:l.size], m.label, m.labelScale*min(16+cell/12, 22), 1),
		star:      newSprite(m.palette, discFigure(m.border, m.starScale*(2.3+0.06*cell))),
		stones: map[game.Color]stoneKit{
			game.Black: m.newStoneKit(game.Black, shell, cell),
			game.White: m.newStoneKit(game.White, slate, cell),
		},
		forbidden:  newSprite(m.palette, crossFigure(m.accent, m.relief, m.crossScale*cell)),
		halo:       newSprite(m.palette, m.halo(cell)),
		mistake:    m.newMistakeKit(cell),
		betterMark: m.newBetterKit(cell),
		links:      map[image.Point]*sprite{},
		loops:      sync.OnceValue(func() loopKits { return m.newLoopKits(cell) }),
		marks:      sync.OnceValue(func() markKit { return m.newMarkKit(cell) }),
		tally:      sync.OnceValue(func() tallyKit { return m.newTallyKit(cell) }),
	}
	if m.shadow != nil {
		k.shadow = newSprite(m.palette, m.shadow(cell))
	}
	for _, step := range []image.Point{{1, 1}, {1, -1}} {
		k.links[step] = newSprite(m.palette, linkFigure(m.accent, step, cell))
	}
	if m.inSquares {
		k.adaptToSquares()
	}
	k.tiledBoard = sync.OnceValue(k.newTiledBoard)
	return k
}

func (m *materials) newStoneKit(side game.Color, number color.Color, cell float64) stoneKit {
	mark, stone := m.lastMark[side], newSprite(m.palette, m.stone(side, cell))
	return stoneKit{
		stone:        stone,
		underNumber:  stone,
		ghost:        newSprite(m.palette, ghostFigure(side, m.accent, m.relief, cell)),
		planned:      newSprite(m.palette, plannedFigure(side, m.label, m.ground, cell)),
		last:         newSprite(m.palette, m.last(mark, cell)),
		plaque:       newSprite(m.palette, plaqueFigure(m.accent, mark, cell)),
		shortNumbers: m.newLettering(digits, number, 0.37*cell, 0.95),
		longNumbers:  m.newLettering(digits, number, 0.35*cell, 0.82),
	}
}
