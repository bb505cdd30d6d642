package keyboard

import (
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
)

// Shorten returns a message in which no described choice is cut off. A button has one line, so a menu whose labels
// read "name: description" and are too wide keeps only the names, and the whole labels follow the message's text.
func Shorten(m chat.Message) chat.Message {
	opened := slices.IndexFunc(m.Menus, isOpened)
	m.Menus = slices.Clone(m.Menus)
	for i, menu := range m.Menus {
		shown := i == opened || opened < 0 && menu.Open == ""
		if !shown || !slices.ContainsFunc(menu.Choices, func(c chat.Choice) bool { return labelWidth(c.Label) > roomyWidth }) {
			continue
		}
		m.Menus[i].Choices = slices.Clone(menu.Choices)
		gap := "\n\n"
		for j, choice := range menu.Choices {
			if at := strings.IndexAny(choice.Label, ":："); at > 0 {
				name := choice.Label[:at]
				m.Menus[i].Choices[j].Label = name
				m.Text, gap = slices.Concat(m.Text, chat.Text{{Value: gap}, {Format: chat.Bold, Value: name}, {Value: choice.Label[at:]}}), "\n"
			}
		}
	}
	return m
}

// roomyWidth is that of a label which is sure to show whole on a row of its own, even in wide letters.
const roomyWidth = rowWidth * 2 / 3

func isOpened(menu chat.Menu) bool { return menu.Back != "" }
