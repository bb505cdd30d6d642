package discord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"time"
)

const (
	// ResponseDeadline is how long Discord waits for a first response.
	ResponseDeadline = 3 * time.Second
	tokenLife        = 15 * time.Minute
)

// Response is the type of an interaction's first response.
type Response int

// The responses that the stand-in takes, by Discord's numbers.
const (
	NoResponse      Response = 0
	NewMessage      Response = 4
	DeferredMessage Response = 5
	DeferredUpdate  Response = 6
	UpdatedMessage  Response = 7
	Completion      Response = 8
	OpenedModal     Response = 9
)

var responsesTo = map[interactionType][]Response{
	commandInteraction:      {NewMessage, DeferredMessage, OpenedModal},
	componentInteraction:    {NewMessage, DeferredMessage, DeferredUpdate, UpdatedMessage, OpenedModal},
	modalInteraction:        {NewMessage, DeferredMessage, DeferredUpdate, UpdatedMessage},
	autocompleteInteraction: {Completion},
}

type callbackResult struct {
	Interaction struct {
		ID        string          `json:"id"`
		Type      interactionType `json:"type"`
		Ephemeral bool            `json:"response_message_ephemeral"`
	} `json:"interaction"`
	Resource struct {
		Type    Response     `json:"type"`
		Message *wireMessage `json:"message,omitempty"`
	} `json:"resource"`
}

func (s *Server) callback(r *request) (any, *refusal) {
	body := struct {
		Type Response        `json:"type"`
		Data json.RawMessage `json:"data"`
	}{Data: json.RawMessage("{}")}
	if refused := decode(r.json, &body); refused != nil {
		return nil, refused
	}
	i := s.interactions[r.token()]
	switch {
	case i == nil || i.ID != r.PathValue("interaction_id"):
		return nil, broken(http.StatusNotFound, 10062, "Unknown interaction")
	case i.response != NoResponse:
		return nil, i.mistimed(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	case s.now().Sub(i.created) > ResponseDeadline:
		return nil, i.mistimed(http.StatusNotFound, 10062, "Unknown interaction: the first response took over 3 s")
	case !slices.Contains(responsesTo[i.kind], body.Type):
		return nil, invalid("callback type %d does not answer interaction type %d", body.Type, i.kind)
	}
	if refused := i.respond(body.Type, body.Data, r.uploads); refused != nil {
		return nil, refused
	}
	i.response, i.latency = body.Type, s.now().Sub(i.created)
	if r.URL.Query().Get("with_response") != "true" {
		return nil, nil
	}
	var result callbackResult
	result.Interaction.ID, result.Interaction.Type, result.Resource.Type = i.ID, i.kind, body.Type
	if body.Type == NewMessage || body.Type == UpdatedMessage {
		result.Resource.Message, result.Interaction.Ephemeral = i.original.wire(), i.original.Ephemeral
	}
	return result, nil
}

// mistimed refuses a request that is early, late or repeated. That is the bot's
// mistake unless the test has interfered with the interaction.
func (i *Interaction) mistimed(status, code int, message string) *refusal {
	return &refusal{status: status, Code: code, Message: message, violation: !i.excused}
}

func (i *Interaction) respond(kind Response, data []byte, uploads []upload) *refusal {
	if kind == Completion {
		return i.complete(data)
	}
	if kind == OpenedModal {
		return i.openModal(data)
	}
	var p payload
	if refused := decode(data, &p); refused != nil {
		return refused
	}
	s, m := i.server, i.clicked
	switch kind {
	case NewMessage:
		var refused *refusal
		if m, refused = i.create(&p, uploads); refused != nil {
			return refused
		}
		i.wrote(m)
	case UpdatedMessage:
		// Unlike an edit, this has been seen to drop the files that it does not list.
		p.Attachments.set = true
		if refused := i.edit(m, &p, uploads); refused != nil {
			return refused
		}
		i.wrote(m)
	case DeferredUpdate:
		if p.Flags != 0 {
			return invalid("a deferred update takes no flags")
		}
	case DeferredMessage:
		if p.Flags&^flagEphemeral != 0 || p.Content.value != "" || len(uploads) > 0 {
			return invalid("a deferral takes nothing but the ephemeral flag")
		}
		m = &Message{ID: s.newID(), Channel: i.channel, requester: i.user, installer: i.installer(), Ephemeral: p.Flags|i.forcedFlags() != 0, Thinking: true}
		i.channel.messages = append(i.channel.messages, m)
	}
	i.original = m
	return nil
}

// edit holds it against the bot if it overlooks the layout that the interaction has told it of.
func (i *Interaction) edit(m *Message, p *payload, uploads []upload) *refusal {
	refused := i.server.edit(m, p, uploads)
	if refused == staysV2 && m == i.clicked && i.event.Message.Flags&flagV2 != 0 {
		return broken(refused.status, refused.Code, refused.Message)
	}
	return refused
}

func (i *Interaction) complete(data []byte) *refusal {
	var body struct {
		Choices []commandChoice `json:"choices"`
	}
	if refused := decode(data, &body); refused != nil {
		return refused
	}
	if body.Choices == nil {
		return invalid("choices is required")
	}
	if refused := checkChoices(body.Choices, i.focused); refused != nil {
		return refused
	}
	for _, c := range body.Choices {
		i.choices = append(i.choices, Choice{c.Name, c.text()})
	}
	return nil
}

// webhook finds the interaction whose token is in the path.
func (s *Server) webhook(r *request) (*Interaction, *refusal) {
	i := s.interactions[r.token()]
	switch {
	case i == nil || r.PathValue("webhook_id") != s.AppID || i.kind == autocompleteInteraction:
		return nil, broken(http.StatusNotFound, 10015, "Unknown Webhook")
	case i.response == OpenedModal:
		unknown := refuse(http.StatusNotFound, 10015, "Unknown Webhook")
		unknown.violation = !i.obscured
		return nil, unknown
	case i.response == NoResponse:
		return nil, i.mistimed(http.StatusNotFound, 10015, "Unknown Webhook: there was no first response")
	case s.now().Sub(i.created) > tokenLife:
		expired := refuse(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
		expired.violation = i.channel.foreign && !i.obscured // Tokens are all that a bot has there, so it must know their age.
		return nil, expired
	}
	return i, nil
}

// webhookMessage finds the message in the path. A token reaches only its original and its follow-ups.
func (s *Server) webhookMessage(r *request) (*Interaction, *Message, *refusal) {
	i, refused := s.webhook(r)
	if refused != nil {
		return nil, nil, refused
	}
	id := r.PathValue("message_id")
	m := i.original
	if id != "@original" && id != m.ID {
		m = i.followUps[id]
	}
	switch {
	case i.channel.deleted:
		return nil, nil, unknownChannel
	case m == nil || m.Deleted:
		return nil, nil, unknownMessage
	}
	return i, m, nil
}

func (s *Server) followUp(r *request) (any, *refusal) {
	var p payload
	i, refused := s.webhook(r)
	if refused = cmp.Or(decode(r.json, &p), refused); refused != nil {
		return nil, refused
	}
	if i.channel.foreign && len(i.followUps) == mostFollowUps {
		return nil, tooManyFollowUps
	}
	m := i.original
	if m.Thinking && !m.Deleted {
		// The follow-up fills the placeholder, whose visibility stays, and notifies nobody.
		p.Flags &^= flagEphemeral
		refused = s.edit(m, &p, r.uploads)
	} else {
		m, refused = i.create(&p, r.uploads)
	}
	if refused != nil {
		return nil, refused
	}
	i.followUps[m.ID] = m
	i.wrote(m)
	return m.wire(), nil
}

func (s *Server) webhookGet(r *request) (any, *refusal) {
	_, m, refused := s.webhookMessage(r)
	if refused != nil {
		return nil, refused
	}
	return m.wire(), nil
}

func (s *Server) webhookEdit(r *request) (any, *refusal) {
	var p payload
	i, m, refused := s.webhookMessage(r)
	if refused = cmp.Or(decode(r.json, &p), refused); refused != nil {
		return nil, refused
	}
	if refused := i.edit(m, &p, r.uploads); refused != nil {
		return nil, refused
	}
	if !p.isEmpty() || len(r.uploads) > 0 {
		i.wrote(m)
	}
	return m.wire(), nil
}

func (s *Server) webhookDelete(r *request) (any, *refusal) {
	_, m, refused := s.webhookMessage(r)
	if refused == nil {
		m.Deleted = true
	}
	return nil, refused
}
