package discord

import (
	"path"

	"gomokubot/bot/internal/chat"
)

// componentType is Discord's number for a kind of component.
type componentType int

const (
	rowComponent     componentType = 1
	buttonComponent  componentType = 2
	menuComponent    componentType = 3
	peopleComponent  componentType = 5
	textComponent    componentType = 10
	galleryComponent componentType = 12
	fileComponent    componentType = 13
)

// component is a row or a control. Under Components V2 it may also be words, a picture or a file.
type component struct {
	Type        componentType `json:"type"`
	Components  []component   `json:"components,omitempty"`
	CustomID    string        `json:"custom_id,omitempty"`
	Label       string        `json:"label,omitempty"`
	URL         string        `json:"url,omitempty"`
	Style       int           `json:"style,omitempty"`
	Placeholder string        `json:"placeholder,omitempty"`
	Options     []menuOption  `json:"options,omitempty"`
	Content     string        `json:"content,omitempty"`
	Items       []picture     `json:"items,omitempty"`
	File        *upload       `json:"file,omitempty"`
}

type menuOption struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

type picture struct {
	Media upload `json:"media"`
	Alt   string `json:"description,omitempty"`
}

type upload struct {
	URL string `json:"url"`
}

// buttonStyles are Discord's primary, secondary and danger.
var buttonStyles = [...]int{chat.Suggested: 1, chat.Quiet: 2, chat.Destructive: 4}

// linkStyle is that of a button that opens an address, and sends nothing.
const linkStyle = 5

// showFile returns the component without which a V2 message hides its attachment.
func showFile(file *chat.Attachment) component {
	uploaded := upload{"attachment://" + file.Name}
	if kind := path.Ext(file.Name); kind != ".png" && kind != ".gif" {
		return component{Type: fileComponent, File: &uploaded}
	}
	return component{Type: galleryComponent, Items: []picture{{uploaded, file.Alt}}}
}

// appendControls adds the rows of a message's menus and buttons.
func appendControls(rows []component, from chat.Message) []component {
	for _, menu := range from.Menus {
		rows = append(rows, component{Type: rowComponent, Components: []component{newMenu(menu)}})
	}
	for _, buttons := range from.ButtonRows() {
		rows = append(rows, newButtonRow(buttons))
	}
	return rows
}

func newMenu(from chat.Menu) component {
	if from.People {
		return component{Type: peopleComponent, CustomID: from.Data, Placeholder: from.Label}
	}
	menu := component{Type: menuComponent, CustomID: from.Data, Placeholder: from.Label, Options: make([]menuOption, len(from.Choices))}
	for i, c := range from.Choices {
		menu.Options[i] = menuOption(c)
	}
	return menu
}

func newButtonRow(buttons []chat.Button) component {
	row := component{Type: rowComponent, Components: make([]component, len(buttons))}
	for i, b := range buttons {
		row.Components[i] = component{Type: buttonComponent, CustomID: b.Data, Label: b.Label, Style: buttonStyles[b.Style]}
		if b.URL != "" {
			row.Components[i] = component{Type: buttonComponent, URL: b.URL, Label: b.Label, Style: linkStyle}
		}
	}
	return row
}
