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
	// Content is null under Components V2, as Discord demands of an edit that changes the layout.
	Content         *string         `json:"content"`
	Components      []component     `json:"components"`
	Attachments     []attachment    `json:"attachments"`
	AllowedMentions allowedMentions `json:"allowed_mentions"`
	Flags           int             `json:"flags,omitempty"`
	Nonce           string          `json:"nonce,omitempty"`
	EnforceNonce    bool            `json:"enforce_nonce,omitempty"`

	file *chat.Attachment
	// private is set for a whisper, also where it fills a placeholder and so has no flag.
	private     bool
	hasControls bool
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

// reference is all that the bot reads of most responses.
type reference struct {
	ID string `json:"id"`
}

var errNoID = errors.New("the response has no id")

// doFunc is a way to make a call.
type doFunc func(ctx context.Context, c rest.Call, result any) error

// fetchID makes a call whose response must have an id, and returns that.
func fetchID(ctx context.Context, do doFunc, c rest.Call) (string, error) {
	var response reference
	err := do(ctx, c, &response)
	if err == nil && response.ID == "" {
		return "", errNoID
	}
	return response.ID, err
}

// Discord's flags for a message that only one user sees, for a deferral's placeholder, and for one that is laid out as Components V2.
const ephemeralFlag, loadingFlag, v2Flag = 1 << 6, 1 << 7, 1 << 15

// newMessage returns all but the words and the components.
func newMessage(from chat.Message) message {
	m := message{
		Attachments:     []attachment{},
		AllowedMentions: allowedMentions{Parse: []string{}},
		file:            from.File,
		hasControls:     len(from.Pad)+len(from.Menus)+len(from.Buttons) > 0,
	}
	if from.File != nil {
		m.Attachments = []attachment{{ID: "0", Filename: from.File.Name}}
	}
	for _, user := range []string{from.Ping, from.PingToo} {
		if user != "" {
			m.AllowedMentions.Users = append(m.AllowedMentions.Users, user)
		}
	}
	return m
}

// classicMessage has room for five rows, and so for no pad.
func (p *Platform) classicMessage(from chat.Message) message {
	m := newMessage(from)
	m.Content, m.Components = new(markdown(from.Text, *p.links.Load())), appendControls([]component{}, from)
	if from.File != nil {
		m.Attachments[0].Description = from.File.Alt
	}
	return m
}

// v2Message has room for 40 components: the words, the picture, and the rows and controls of a pad, a menu and five buttons.
func (p *Platform) v2Message(from chat.Message) message {
	const mostAtTheTop = 2 + padSize + 2
	m := newMessage(from)
	m.Flags, m.Components = v2Flag, make([]component, 0, mostAtTheTop)
	if words := markdown(from.Text, *p.links.Load()); words != "" {
		m.Components = append(m.Components, component{Type: textComponent, Content: words})
	}
	if from.File != nil {
		m.Components = append(m.Components, showFile(from.File))
	}
	m.Components = appendControls(appendPad(m.Components, from.Pad), from)
	return m
}
