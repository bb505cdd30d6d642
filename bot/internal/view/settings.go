package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// The values of preferences, besides the themes of the picture.
const (
	On        = "on"
	Off       = "off"
	TextTheme = "text"
	InChannel = "channel"
	ByDM      = "dm"
	WithPad   = "pad"
	WithMenus = "menus"
	// Auto leaves the language to the platform.
	Auto = "auto"
)

// Setting is an option's name and its present value.
type Setting struct {
	Name  string
	Value chat.Text
}

// Settings lists values under the heading of the given key, in the platform's own words.
func (v View) Settings(heading string, settings []Setting) chat.Message {
	message := v.Say(heading, nil)
	for _, s := range settings {
		name, value := v.Word(s.Name), s.Value
		if name == "" {
			continue
		}
		if len(value) == 1 && value[0].Format == chat.Plain {
			value = span(chat.Plain, v.Word(value[0].Value))
		}
		message.Text = text.Join("\n", message.Text, v.Text("settings.line", text.Args{"Name": name, "Value": value}))
	}
	return message
}
