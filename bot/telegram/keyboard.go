package telegram

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/keyboard"
	"gomokubot/bot/internal/text"
)

const (
	maxButtons = 100
	// padSize fills Telegram's rows, and leaves room for 36 buttons under them.
	padSize = 8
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

// firstButton returns the data of a keyboard's first button, if it has any.
func firstButton(markup *models.InlineKeyboardMarkup) (data buttonData) {
	if markup != nil && len(markup.InlineKeyboard) > 0 && len(markup.InlineKeyboard[0]) > 0 {
		data, _ = decodeButton(markup.InlineKeyboard[0][0].CallbackData)
	}
	return data
}

var styles = map[chat.Style]string{chat.Suggested: "primary", chat.Destructive: "danger"}

// button writes a key in Telegram's terms.
func (p *Platform) button(key keyboard.Key, to place, owner int64) models.InlineKeyboardButton {
	button := models.InlineKeyboardButton{Text: key.Label, Style: styles[key.Style]}
	switch {
	case key.Page != nil && (!to.isPrivate() || !p.refusesPages.Load()):
		p.leadToPage(&button, *key.Page, to.isPrivate())
	case key.Share != nil:
		button.URL = p.shareLink(*key.Share)
	case key.URL != "":
		button.URL = key.URL
	case key.Opens != "":
		button.URL = p.startLink(commandName(key.Opens))
	default:
		button.CallbackData = buttonData{key.Data, key.Choice, owner}.encode()
	}
	return button
}

// newKeyboard returns nil if a message has no controls. An owner other than zero is the only user who may press.
func (p *Platform) newKeyboard(m chat.Message, to place, owner int64) (*models.InlineKeyboardMarkup, error) {
	if m.Pad != nil && p.padPaused(to.chat) {
		return nil, chat.ErrNoPad
	}
	return p.keyboardOf(m, func(key keyboard.Key) models.InlineKeyboardButton { return p.button(key, to, owner) })
}

func (p *Platform) keyboardOf(m chat.Message, write func(keyboard.Key) models.InlineKeyboardButton) (*models.InlineKeyboardMarkup, error) {
	var rows [][]models.InlineKeyboardButton
	for _, keys := range keyboard.Rows(m, text.For(m.Language).On(Name).String("telegram.back", nil)) {
		var row []models.InlineKeyboardButton
		for _, key := range keys {
			row = append(row, write(key))
		}
		rows = append(rows, row)
	}
	all := slices.Concat(rows...)
	tooLong := func(b models.InlineKeyboardButton) bool { return len(b.CallbackData) > chat.MaxControlData }
	switch {
	case len(all) == 0:
		return nil, nil
	case len(all) <= maxButtons && !slices.ContainsFunc(all, tooLong):
		return &models.InlineKeyboardMarkup{InlineKeyboard: rows}, nil
	case m.Pad != nil: // The fault is this message's alone, so it pauses no pad.
		return nil, chat.ErrNoPad
	default:
		return nil, errKeyboard
	}
}
