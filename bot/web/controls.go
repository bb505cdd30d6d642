package web

import "gomokubot/bot/internal/chat"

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
	Label   string `json:"label"`
	Control string `json:"control"`
	// Choice is set on a button that stands for a choice of a menu.
	Choice string `json:"choice,omitempty"`
	Style  string `json:"style"`
	NewRow bool   `json:"newRow,omitempty"`
}

var styles = map[chat.Style]string{chat.Quiet: "quiet", chat.Suggested: "suggested", chat.Destructive: "destructive"}

func encodeControls(m chat.Message, _ look) (c controls) {
	for _, row := range m.Pad {
		c.Pad = append(c.Pad, encodeButtons(row))
	}
	for _, source := range m.Menus {
		c.Menus = append(c.Menus, menu{source.Label, source.Data, encodeChoices(source)})
	}
	c.Buttons = encodeButtons(m.Buttons)
	return c
}

func encodeButtons(source []chat.Button) (buttons []button) {
	for _, b := range source {
		buttons = append(buttons, button{Label: b.Label, Control: b.Data, Style: styles[b.Style], NewRow: b.NewRow})
	}
	return buttons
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
