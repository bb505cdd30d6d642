package telegram

import (
	"errors"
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
	// padSize fills the rows, and leaves room for 36 buttons under them.
	padSize = maxRow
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

// keyMaker makes one message's buttons.
type keyMaker struct {
	// address is the bot's link.
	address string
	owner   int64
}

func (k keyMaker) key(label, control, choice string) models.InlineKeyboardButton {
	return models.InlineKeyboardButton{Text: label, CallbackData: buttonData{control, choice, k.owner}.encode()}
}

func (k keyMaker) keys(buttons []chat.Button) (keys []models.InlineKeyboardButton) {
	for _, b := range buttons {
		key := k.key(b.Label, b.Data, "")
		if b.Opens != "" {
			key = models.InlineKeyboardButton{Text: b.Label, URL: k.address + "?start=" + commandName(b.Opens)}
		}
		key.Style = styles[b.Style]
		keys = append(keys, key)
	}
	return keys
}

func (k keyMaker) choices(menu chat.Menu) (keys []models.InlineKeyboardButton) {
	for _, choice := range menu.Choices {
		keys = append(keys, k.key(choice.Label, menu.Data, choice.Value))
	}
	return keys
}

// rows lays out the pad, the menus and the buttons. A menu is a grid, or one button if that can open it.
func (k keyMaker) rows(m chat.Message) (rows [][]models.InlineKeyboardButton) {
	var leading []models.InlineKeyboardButton
	// All the controls would fill a phone, so a menu that can stand alone does, with a button that leads back.
	if i := slices.IndexFunc(m.Menus, func(menu chat.Menu) bool { return menu.Back != "" }); i >= 0 {
		rows = grid(k.choices(m.Menus[i]))
		leading = append(leading, k.key(text.For(m.Language).On(Name).String("telegram.back", nil), m.Menus[i].Back, ""))
		m.Pad, m.Menus = nil, nil
	}
	for _, row := range m.Pad {
		rows = append(rows, k.keys(row))
	}
	var openers []models.InlineKeyboardButton
	for _, menu := range m.Menus {
		if menu.Open != "" {
			openers = append(openers, k.key(menu.Label, menu.Open, ""))
		} else {
			rows = append(rows, grid(k.choices(menu))...)
		}
	}
	rows = append(rows, grid(openers)...)
	for _, row := range m.ButtonRows() {
		rows, leading = append(rows, grid(append(leading, k.keys(row)...))...), nil
	}
	return append(rows, grid(leading)...)
}

// newKeyboard returns nil if a message has no controls. An owner other than zero is the only user who may press.
func (p *Platform) newKeyboard(m chat.Message, owner int64) (*models.InlineKeyboardMarkup, error) {
	rows := keyMaker{p.address(), owner}.rows(m)
	all := slices.Concat(rows...)
	tooLong := func(b models.InlineKeyboardButton) bool { return len(b.CallbackData) > chat.MaxControlData }
	switch {
	case len(all) == 0:
		return nil, nil
	case len(all) > maxButtons || slices.ContainsFunc(all, tooLong):
		return nil, blamePad(m, errKeyboard)
	}
	return &models.InlineKeyboardMarkup{InlineKeyboard: rows}, nil
}

// blamePad turns the refusal of a keyboard into one of its pad, if it has one. Telegram publishes no limits for keyboards.
func blamePad(m chat.Message, err error) error {
	if m.Pad != nil && errors.Is(err, errKeyboard) {
		return failure{err.Error(), chat.ErrNoPad}
	}
	return err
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
