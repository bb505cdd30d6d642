package discord

import (
	"context"
	"errors"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

// message is the body of a new message or of an edit. Its lists are sent even
// when they are empty, because an edit keeps whatever it does not mention.
type message struct {
	Content         string          `json:"content"`
	Components      []component     `json:"components"`
	Attachments     []attachment    `json:"attachments"`
	AllowedMentions allowedMentions `json:"allowed_mentions"`
	Flags           int             `json:"flags,omitempty"`
	Nonce           string          `json:"nonce,omitempty"`
	EnforceNonce    bool            `json:"enforce_nonce,omitempty"`

	file *chat.Attachment
	// private is set for a whisper, also where it fills a placeholder and so has no flag.
	private bool
}

type attachment struct {
	// ID is the n of the upload files[n].
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []string `json:"users,omitempty"`
}

// component is a row, a button or a menu.
type component struct {
	Type        int          `json:"type"`
	Components  []component  `json:"components,omitempty"`
	CustomID    string       `json:"custom_id,omitempty"`
	Label       string       `json:"label,omitempty"`
	Style       int          `json:"style,omitempty"`
	Placeholder string       `json:"placeholder,omitempty"`
	Options     []menuOption `json:"options,omitempty"`
}

type menuOption struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// reference is all that the bot reads of a message, or of a channel that it opens.
type reference struct {
	ID string `json:"id"`
}

// doFunc is a way to make a call.
type doFunc func(ctx context.Context, c rest.Call, result any) error

// fetchID makes a call whose response must have an id, and returns that.
func fetchID(ctx context.Context, do doFunc, c rest.Call) (string, error) {
	var response reference
	err := do(ctx, c, &response)
	if err == nil && response.ID == "" {
		return "", errors.New("the response has no id")
	}
	return response.ID, err
}

// Discord's numbers for the types of component, and for a message that only one user sees.
const (
	rowComponent, buttonComponent, menuComponent = 1, 2, 3
	ephemeralFlag                                = 1 << 6
)

// buttonStyles are Discord's primary, secondary and danger.
var buttonStyles = map[chat.Style]int{chat.Suggested: 1, chat.Quiet: 2, chat.Destructive: 4}

func (p *Platform) newMessage(from chat.Message) message {
	m := message{
		Content:         markdown(from.Text, *p.links.Load()),
		Components:      newRows(from.Menus, from.ButtonRows()),
		Attachments:     []attachment{},
		AllowedMentions: allowedMentions{Parse: []string{}},
		file:            from.File,
	}
	if from.File != nil {
		m.Attachments = []attachment{{ID: "0", Filename: from.File.Name, Description: from.File.Alt}}
	}
	if from.Ping != "" {
		m.AllowedMentions.Users = []string{from.Ping}
	}
	return m
}

func newRows(menus []chat.Menu, buttons [][]chat.Button) []component {
	rows := make([]component, 0, len(menus)+len(buttons))
	for _, m := range menus {
		menu := component{Type: menuComponent, CustomID: m.Data, Placeholder: m.Label, Options: make([]menuOption, len(m.Choices))}
		for i, c := range m.Choices {
			menu.Options[i] = menuOption(c)
		}
		rows = append(rows, component{Type: rowComponent, Components: []component{menu}})
	}
	for _, row := range buttons {
		rows = append(rows, newButtonRow(row))
	}
	return rows
}

func newButtonRow(buttons []chat.Button) component {
	row := component{Type: rowComponent, Components: make([]component, 0, len(buttons))}
	for _, b := range buttons {
		row.Components = append(row.Components, component{
			Type: buttonComponent, CustomID: b.Data, Label: b.Label, Style: buttonStyles[b.Style],
		})
	}
	return row
}
