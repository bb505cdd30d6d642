package web

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/keyboard"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
)

// controls are a message's, as the page gets them, from top to bottom.
type controls struct {
	Pad     [][]button `json:"pad,omitempty"`
	Menus   []menu     `json:"menus,omitempty"`
	Buttons []button   `json:"buttons,omitempty"`
}

type menu struct {
	Label   string   `json:"label"`
	Control string   `json:"control"`
	Choices []choice `json:"choices"`
}

type choice struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

type button struct {
	Label string `json:"label"`
	// Spoken is what a screen reader says in place of a label that is only a sign.
	Spoken  string `json:"spoken,omitempty"`
	Control string `json:"control"`
	// Choice is set on a button that stands for a choice of a menu.
	Choice string `json:"choice,omitempty"`
	// URL, in place of Control, is what the button opens.
	URL    string `json:"url,omitempty"`
	Style  string `json:"style"`
	NewRow bool   `json:"newRow,omitempty"`
}

var styles = map[chat.Style]string{chat.Quiet: "quiet", chat.Suggested: "suggested", chat.Destructive: "destructive"}

// signs holds the words for the labels of a pad's points that cannot be played.
var signs = map[string]string{
	"⚫": "web.key-black", "⚪": "web.key-white", "🚫": "web.key-forbidden", "·": "web.key-closed",
	"❌": "web.key-x", "⭕": "web.key-o", "#": "web.key-forbidden", "🔘": "web.key-offer",
}

func encodeControls(m chat.Message, l look) (c controls) {
	printer := text.For(m.Language).On(Name)
	if l == likeTelegram {
		return encodeKeyboard(m, printer)
	}
	for _, row := range m.Pad {
		c.Pad = append(c.Pad, encodePadRow(row, printer))
	}
	for _, source := range m.Menus {
		c.Menus = append(c.Menus, menu{source.Label, source.Data, encodeChoices(source)})
	}
	for _, b := range m.Buttons {
		c.Buttons = append(c.Buttons, encodeButton(b))
	}
	return c
}

// encodeKeyboard has only buttons, in the rows that Telegram gets.
func encodeKeyboard(m chat.Message, printer text.Printer) (c controls) {
	for i, row := range keyboard.Rows(m, printer.String("telegram.back", nil)) {
		if i < len(m.Pad) && row[0].Data == m.Pad[i][0].Data {
			c.Pad = append(c.Pad, encodePadRow(m.Pad[i], printer))
			continue
		}
		for j, key := range row {
			b := encodeButton(key.Button)
			b.Choice, b.NewRow = key.Choice, j == 0
			c.Buttons = append(c.Buttons, b)
		}
	}
	return c
}

func encodePadRow(row []chat.Button, printer text.Printer) []button {
	keys := make([]button, len(row))
	for i, source := range row {
		keys[i] = encodeButton(source)
		if words, ok := signs[source.Label]; ok {
			control, _ := view.DecodeControl(source.Data) // the bot wrote it
			keys[i].Spoken = printer.String(words, text.Args{"Point": control.Arg})
		}
	}
	return keys
}

// encodeButton sends the Data of a button that has a Page, since the demo cannot prove who its member is.
func encodeButton(b chat.Button) button {
	return button{Label: b.Label, Control: b.Data, URL: b.URL, Style: styles[b.Style], NewRow: b.NewRow}
}

func encodeChoices(source chat.Menu) (choices []choice) {
	if source.People {
		for _, m := range members {
			choices = append(choices, choice{m.Name, m.ID})
		}
	}
	for _, one := range source.Choices {
		choices = append(choices, choice(one))
	}
	return choices
}
