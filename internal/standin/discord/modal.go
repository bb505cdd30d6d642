package discord

import "cmp"

const textInputComponent, labelComponent = 4, 18

// Modal is a form that the bot has opened. The stand-in knows only those with one line of text.
type Modal struct{ Title, Label, Placeholder string }

type modalPayload struct {
	CustomID   string `json:"custom_id"`
	Title      string `json:"title"`
	Components []struct {
		Type      int    `json:"type"`
		Label     string `json:"label"`
		Component struct {
			Type        int    `json:"type"`
			CustomID    string `json:"custom_id"`
			Style       int    `json:"style"`
			Placeholder string `json:"placeholder"`
			MaxLength   int    `json:"max_length"`
		} `json:"component"`
	} `json:"components"`
}

// submitted is a part of a modal as it comes back.
type submitted struct {
	Type      int        `json:"type"`
	Component *submitted `json:"component,omitempty"`
	CustomID  string     `json:"custom_id,omitempty"`
	Value     string     `json:"value,omitempty"`
}

func (i *Interaction) openModal(data []byte) *refusal {
	var p modalPayload
	if refused := decode(data, &p); refused != nil {
		return refused
	}
	if len(p.Components) != 1 || p.Components[0].Type != labelComponent || p.Components[0].Component.Type != textInputComponent {
		return invalid("the stand-in's modals have one text input, in a label")
	}
	label := p.Components[0]
	input := label.Component
	refused := cmp.Or(
		length("custom_id", p.CustomID, 1, 100), length("a modal's title", p.Title, 1, 45), length("a label", label.Label, 1, 45),
		length("custom_id", input.CustomID, 1, 100), length("placeholder", input.Placeholder, 0, 100),
		count("as an input's style", input.Style, 1, 2), count("as max_length", input.MaxLength, 0, 4000),
	)
	if refused == nil {
		i.modal = p
	}
	return refused
}

// WaitModal waits for the first response, which must be a modal.
func (i *Interaction) WaitModal() Modal {
	i.server.reporter.Helper()
	if response := i.WaitResponse(); response != OpenedModal {
		i.server.reporter.Fatalf("discordtest: %s's %q got a response of type %d, and no modal", i.user.Name, i.what, response)
	}
	label := i.modal.Components[0]
	return Modal{i.modal.Title, label.Label, label.Component.Placeholder}
}

// Submit waits for the interaction's modal, and sends it back with a text.
func (i *Interaction) Submit(text string) *Interaction {
	s := i.server
	s.reporter.Helper()
	i.WaitModal()
	input := i.modal.Components[0].Component
	if length("text", text, 1, cmp.Or(input.MaxLength, 4000)) != nil {
		s.reporter.Fatalf("discordtest: %s cannot submit %q: it is empty or too long", i.user.Name, text)
	}
	next := &Interaction{kind: modalInteraction, user: i.user, channel: i.channel, clicked: i.clicked, what: text}
	field := submitted{Type: labelComponent, Component: &submitted{Type: textInputComponent, CustomID: input.CustomID, Value: text}}
	s.update(func() {
		var from *wireMessage
		if i.clicked != nil {
			from = i.clicked.wire()
		}
		s.begin(next, interactionData{CustomID: i.modal.CustomID, Components: []submitted{field}}, from)
	})
	return next
}
