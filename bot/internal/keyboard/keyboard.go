// Package keyboard lays a message's controls out for a platform that has only rows of buttons, as Telegram does.
package keyboard

import (
	"slices"
	"unicode"

	"golang.org/x/text/width"

	"gomokubot/bot/internal/chat"
)

const (
	maxRow = 8
	// rowWidth is about how many narrow characters fit across a phone.
	rowWidth = 45
)

// Key is a button, which may stand for a choice of a menu.
type Key struct {
	chat.Button
	// Choice comes back as Request.Choice.
	Choice string
}

// Rows returns a message's pad, menus and buttons, from top to bottom. back labels the way out of an opened menu.
func Rows(m chat.Message, back string) (rows [][]Key) {
	var leading []Key
	// All the controls would fill a phone, so a menu that was opened stands in place of the pad and the other menus.
	if i := slices.IndexFunc(m.Menus, isOpened); i >= 0 {
		rows, leading = grid(choices(m.Menus[i])), []Key{{Button: chat.Button{Label: back, Data: m.Menus[i].Back}}}
		m.Pad, m.Menus = nil, nil
	}
	for _, row := range m.Pad {
		rows = append(rows, keys(row))
	}
	var closed []Key
	for _, menu := range m.Menus {
		if menu.Open != "" {
			closed = append(closed, Key{Button: chat.Button{Label: menu.Label, Data: menu.Open}})
			continue
		}
		rows, closed = slices.Concat(rows, grid(closed), grid(choices(menu))), nil
	}
	buttons := m.ButtonRows()
	// A pad leaves little height, so buttons that would take two rows share the row of its menu.
	if len(m.Pad) > 0 && len(closed) == 1 && len(buttons) == 1 && len(grid(keys(buttons[0]))) > 1 {
		closed, buttons[0] = append(closed, Key{Button: buttons[0][0]}), buttons[0][1:]
	}
	rows = append(rows, grid(closed)...)
	for _, row := range buttons {
		rows, leading = append(rows, grid(append(leading, keys(row)...))...), nil
	}
	return append(rows, grid(leading)...)
}

func keys(buttons []chat.Button) (row []Key) {
	for _, button := range buttons {
		row = append(row, Key{Button: button})
	}
	return row
}

func choices(menu chat.Menu) (all []Key) {
	for _, choice := range menu.Choices {
		all = append(all, Key{chat.Button{Label: choice.Label, Data: menu.Data}, choice.Value})
	}
	return all
}

// grid spreads keys evenly over as few rows as leave their labels whole.
func grid(all []Key) (rows [][]Key) {
	widest := 0
	for _, key := range all {
		widest = max(widest, labelWidth(key.Label))
	}
	perRow := min(max(rowWidth/(widest+1), 1), maxRow)
	for left := (len(all) + perRow - 1) / perRow; left > 0; left-- {
		n := (len(all) + left - 1) / left
		rows, all = append(rows, all[:n]), all[n:]
	}
	return rows
}

// labelWidth counts in Latin letters.
func labelWidth(label string) int {
	fifths := 0
	for _, r := range label {
		switch {
		case width.LookupRune(r).Kind() == width.EastAsianWide:
			fifths += 11
		case unicode.Is(unicode.Cyrillic, r):
			fifths += 6
		default:
			fifths += 5
		}
	}
	return (fifths + 4) / 5
}
