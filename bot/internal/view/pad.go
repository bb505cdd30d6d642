package view

import (
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
)

// closedKey labels a point outside an opening's zone. Like any that cannot be played, it can be tapped, and the answer is the reason.
const closedKey = "·"

// pad is the buttons under a picture, laid out as its points or its regions are.
type pad struct {
	game game.Game
	// open holds the points that may be played.
	open   []game.Point
	offers []game.Point
	// on has the subject and position of every key. A key names its point in full,
	// so it means the same whatever the pad has been turned to since.
	on     Control
	page   PadPage
	window window
	// regions is set on the map, which has no window.
	regions [][]window
	signs   keySet
}

// wantsPad reports whether moves are made on a pad, and not with menus. A move that was begun in a menu of columns ends in one of rows.
func (o BoardOptions) wantsPad() bool {
	return o.PadSize > 0 && o.Profile.Controls != WithMenus && o.Look.Column == ""
}

func newPad(g game.Game, open []game.Point, on Control, options BoardOptions) pad {
	p := pad{game: g, open: open, offers: options.offers, on: on, page: options.Look.Page, signs: keysFor(isOnPaper(options.Profile))}
	side := min(options.PadSize, g.Size())
	if p.page == mapPage {
		p.regions = regions(g.Size(), side)
		return p
	}
	if options.zone != nil {
		p.window = *options.zone
		return p
	}
	p.window = stickyWindow(g, side)
	if point, err := game.ParsePoint(string(p.page), g.Size()); err == nil {
		all := slices.Concat(regions(g.Size(), side)...)
		p.window = all[slices.IndexFunc(all, func(w window) bool { return w.has(point) })]
	}
	return p
}

// padFor returns a pad that shows a point which awaits confirmation.
func padFor(point game.Point, g game.Game, open []game.Point, on Control, options BoardOptions) pad {
	options.Look = Look{}
	p := newPad(g, open, on, options)
	if !p.window.has(point) {
		p.window = windowAround(point, min(options.PadSize, g.Size()), g.Size())
	}
	return p
}

// frames returns what the picture outlines.
func (p pad) frames() (areas []render.Area) {
	if p.regions == nil {
		return []render.Area{render.Area(p.window)}
	}
	for _, region := range slices.Concat(p.regions...) {
		areas = append(areas, render.Area(region))
	}
	return areas
}

// keys returns the pad's rows. A point's key has the given intent. The ghost's, if there is one, plays it.
func (p pad) keys(intent Intent, ghost *game.Point) (rows [][]chat.Button) {
	if p.regions != nil {
		return p.regionKeys()
	}
	last, begun := p.game.Last()
	for row := p.window.To.Row; row >= p.window.From.Row; row-- {
		keys := make([]chat.Button, 0, p.window.To.Col-p.window.From.Col+1)
		for col := p.window.From.Col; col <= p.window.To.Col; col++ {
			point := game.Point{Col: col, Row: row}
			key := chat.Button{Label: p.label(point), Data: p.on.To(intent, point.String()).Encode()}
			switch {
			case ghost != nil && point == *ghost:
				key.Data, key.Style = p.on.To(ConfirmPoint, point.String()).Encode(), chat.Suggested
			case ghost == nil && begun && point == last, len(p.open) == 1 && point == p.open[0]:
				key.Style = chat.Suggested
			}
			keys = append(keys, key)
		}
		rows = append(rows, keys)
	}
	return rows
}

func (p pad) label(point game.Point) string {
	switch stone := p.game.At(point); {
	case stone != game.None:
		return p.signs.of(stone)
	case slices.Contains(p.open, point):
		return point.String()
	case slices.Contains(p.offers, point):
		return offerKey
	}
	if _, err := p.game.Play(point); err != nil {
		return p.signs.forbidden
	}
	return closedKey
}

func (p pad) regionKeys() [][]chat.Button {
	last, begun := p.game.Last()
	rows := make([][]chat.Button, len(p.regions))
	for i, row := range p.regions {
		for _, region := range row {
			key := chat.Button{Label: regionLabel(region, len(row)), Data: p.turnTo(pageOf(region.From)).Encode()}
			if begun && region.has(last) {
				key.Style = chat.Suggested
			}
			rows[i] = append(rows[i], key)
		}
	}
	return rows
}

// regionLabel names a region by its corners, or by its middle where a row of such labels would be wider than a phone.
func regionLabel(region window, inRow int) string {
	if inRow > 3 {
		return "~" + game.Point{Col: (region.From.Col + region.To.Col) / 2, Row: (region.From.Row + region.To.Row) / 2}.String()
	}
	return region.From.String() + "–" + region.To.String()
}

func (p pad) turnTo(page PadPage) Control { return p.on.To(Pan, string(page)) }

// addPad gives a message the pad's keys, the menu of likely points that they leave out, and the map's button.
func (v View) addPad(message *chat.Message, p pad, ghost *game.Point) {
	message.Pad = p.keys(TapPoint, ghost)
	if p.page == mapPage {
		message.Buttons = slices.Insert(message.Buttons, 0, chat.Button{Label: v.String("button.back", nil), Data: p.turnTo(windowPage).Encode()})
		return
	}
	outside := slices.DeleteFunc(slices.Clone(p.open), p.window.has)
	if len(outside) == 0 {
		return
	}
	message.Buttons = slices.Insert(message.Buttons, 0, chat.Button{Label: v.String("button.map", nil), Data: p.turnTo(mapPage).Encode()})
	menu := chat.Menu{Label: v.String("menu.likely", nil), Data: p.on.To(Intent(match.Move), "").Encode()}
	switch p.page {
	case windowPage:
		menu.Open = p.turnTo(menuPage).Encode()
	case menuPage:
		menu.Back = p.turnTo(windowPage).Encode()
	default: // a region was asked for, so the point is in it
		return
	}
	menu.Choices = pointChoices(likely(p.game, outside))
	message.Menus = []chat.Menu{menu}
}
