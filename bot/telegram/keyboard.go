package telegram

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-telegram/bot/models"
	"golang.org/x/text/width"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

const (
	maxRow     = 8
	maxButtons = 100
	// rowWidth is about how many narrow characters fit across a phone.
	rowWidth = 45
)

// buttonData is all that a press needs, so that buttons work after a restart.
type buttonData struct {
	control, choice string
	// owner, unless zero, is the only user who may press.
	owner int64
}

func (d buttonData) encode() string {
	return strconv.FormatInt(d.owner, 36) + "|" + d.choice + "|" + d.control
}

func decodeButton(data string) (buttonData, bool) {
	fields := strings.SplitN(data, "|", 3)
	if len(fields) < 3 {
		return buttonData{}, false
	}
	owner, err := strconv.ParseInt(fields[0], 36, 64)
	return buttonData{fields[2], fields[1], owner}, err == nil
}

var styles = map[chat.Style]string{chat.Suggested: "primary", chat.Destructive: "danger"}

// newKeyboard lays each menu out as a grid, above the buttons. It returns nil if there are no controls.
func newKeyboard(m chat.Message, owner int64) (models.ReplyMarkup, error) {
	button := func(label, control, choice string) models.InlineKeyboardButton {
		return models.InlineKeyboardButton{Text: label, CallbackData: buttonData{control, choice, owner}.encode()}
	}
	var rows [][]models.InlineKeyboardButton
	// All the menus would fill a phone, so one that can stand alone does, with a button that leads back.
	menus, back := m.Menus, ""
	if i := slices.IndexFunc(menus, func(menu chat.Menu) bool { return menu.Back != "" }); i >= 0 {
		menus, back = menus[i:i+1], menus[i].Back
	}
	for _, menu := range menus {
		var choices []models.InlineKeyboardButton
		for _, choice := range menu.Choices {
			choices = append(choices, button(choice.Label, menu.Data, choice.Value))
		}
		rows = append(rows, grid(choices)...)
	}
	var buttons []models.InlineKeyboardButton
	if back != "" {
		buttons = append(buttons, button(text.For(m.Language).On(Name).String("telegram.back", nil), back, ""))
	}
	for _, b := range m.Buttons {
		styled := button(b.Label, b.Data, "")
		styled.Style = styles[b.Style]
		buttons = append(buttons, styled)
	}
	rows = append(rows, grid(buttons)...)

	all := slices.Concat(rows...)
	tooLong := func(b models.InlineKeyboardButton) bool { return len(b.CallbackData) > chat.MaxControlData }
	switch {
	case len(all) == 0:
		return nil, nil
	case len(all) > maxButtons || slices.ContainsFunc(all, tooLong):
		return nil, fmt.Errorf("%w: its controls do not fit in a keyboard", chat.ErrRejected)
	}
	return models.InlineKeyboardMarkup{InlineKeyboard: rows}, nil
}

// grid spreads buttons evenly over as few rows as leave their labels whole.
func grid(buttons []models.InlineKeyboardButton) (rows [][]models.InlineKeyboardButton) {
	widest := 0
	for _, b := range buttons {
		widest = max(widest, labelWidth(b.Text))
	}
	perRow := min(max(rowWidth/(widest+1), 1), maxRow)
	for left := (len(buttons) + perRow - 1) / perRow; left > 0; left-- {
		n := (len(buttons) + left - 1) / left
		rows, buttons = append(rows, buttons[:n]), buttons[n:]
	}
	return rows
}

func labelWidth(label string) (n int) {
	for _, r := range label {
		n++
		if width.LookupRune(r).Kind() == width.EastAsianWide {
			n++
		}
	}
	return n
}
