package view

import (
	"slices"

	"gomokubot/game"
	"gomokubot/game/match"
)

// Look is what a player has opened in a board's controls. It lives only in that
// message, so there is nothing to commit. The zero value is the board as it first shows.
type Look struct {
	// Column is one that the player is about to pick a row in.
	Column Column
	// Page is what the pad shows in place of its window.
	Page PadPage
	// Ghost is the name of a point, and Resigning a side, that awaits confirmation on a board which is its place's one message.
	Ghost     string
	Resigning game.Color
}

// ghost returns the Ghost, if it can still be played.
func (l Look) ghost(m match.Match) *game.Point {
	if l.Ghost == "" {
		return nil
	}
	point, err := game.ParsePoint(l.Ghost, m.Game.Size())
	if err != nil || !slices.Contains(openPoints(m), point) {
		return nil
	}
	return &point
}

// PadPage is one of the pages below, or the name of a point, for the region that holds it.
type PadPage string

const (
	windowPage PadPage = ""
	mapPage    PadPage = "map"
	// menuPage is the window with its menu opened.
	menuPage PadPage = "menu"
)

// LookOf returns what a control opens, with the choice that was picked from it.
func LookOf(pressed Control, choice string) Look {
	switch pressed.Intent {
	case PickColumn:
		return Look{Column: Column(choice)}
	case Pan:
		return Look{Page: PadPage(pressed.Arg)}
	default:
		return Look{}
	}
}

func pageOf(p game.Point) PadPage { return PadPage(p.String()) }
