package discord

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
)

type interactionType int

const (
	commandInteraction      interactionType = 2
	componentInteraction    interactionType = 3
	autocompleteInteraction interactionType = 4
	modalInteraction        interactionType = 5
)

// Interaction is a command or a click, and what the bot made of it.
// One that happens while the bot has no session is lost.
type Interaction struct {
	ID, Token string

	server  *Server
	kind    interactionType
	what    string
	user    *User
	channel *Channel
	clicked *Message
	// editsBefore is how often the clicked message had been edited at the click.
	editsBefore int
	focused     optionType
	created     time.Time
	event       interactionEvent
	// excused is set once the test has done something that explains a late or second response.
	excused bool
	// obscured is set if the test may delay or repeat the event. The bot then cannot know its token's age, or its first response.
	obscured bool

	response  Response
	latency   time.Duration
	original  *Message
	followUps map[string]*Message
	answers   []Message
	choices   []Choice
	modal     modalPayload
}

// Response returns the type of the first response so far.
func (i *Interaction) Response() Response {
	return read(i.server, func() Response { return i.response })
}

// Latency returns how long the first response took, and whether one has come in time.
func (i *Interaction) Latency() (time.Duration, bool) {
	i.server.mu.Lock()
	defer i.server.mu.Unlock()
	return i.latency, i.response != NoResponse
}

// PickStays reports, after a Pick, whether the user's menu still shows it. It does until the message
// is edited, and until then Discord's client does not send the same pick again.
func (i *Interaction) PickStays() bool {
	return read(i.server, func() bool { return i.clicked.Edits == i.editsBefore })
}

// Excuse makes a late or second response, or the use of a spent token, bad luck instead of a broken rule.
func (i *Interaction) Excuse() { i.server.update(func() { i.excused, i.obscured = true, true }) }

// WaitResponse waits for the first response, which may be a deferral.
func (i *Interaction) WaitResponse() Response {
	i.server.reporter.Helper()
	i.server.Wait(fmt.Sprintf("a response to %s's %q", i.user.Name, i.what), func() bool { return i.Response() != NoResponse })
	return i.Response()
}

// Answers returns what the bot has shown through the interaction's token, in
// order: each new message and each edit, as it was at that moment. It leaves
// out a placeholder, even one filled with mere punctuation, so that a test
// reads the same answers whether or not the bot was slow enough to defer.
// It also leaves out an edit that names no field.
func (i *Interaction) Answers() []Message {
	return read(i.server, func() []Message { return slices.Clone(i.answers) })
}

// Wait waits for the first of Answers.
func (i *Interaction) Wait() Message {
	i.server.reporter.Helper()
	return i.WaitAnswers(1)[0]
}

// WaitAnswers waits until there are at least n Answers, and returns them.
func (i *Interaction) WaitAnswers(n int) []Message {
	i.server.reporter.Helper()
	i.server.Wait(fmt.Sprintf("answer %d to %s's %q", n, i.user.Name, i.what), func() bool { return len(i.Answers()) >= n })
	return i.Answers()
}

// Repeat sends the same event again.
func (i *Interaction) Repeat() {
	i.server.update(func() {
		i.excused = true
		i.server.deliver(i)
	})
}

func (i *Interaction) wrote(m *Message) {
	filler := i.response == DeferredMessage && m == i.original &&
		len(m.Files)+len(m.rows)+len(m.embeds) == 0 && strings.TrimFunc(m.Content, unicode.IsPunct) == ""
	if !filler {
		i.answers = append(i.answers, *m)
	}
}

// begin records an interaction and sends it to the bot.
func (s *Server) begin(i *Interaction, data interactionData, message *wireMessage) {
	i.server, i.ID, i.created, i.followUps = s, s.newID(), s.now(), map[string]*Message{}
	i.Token = "interaction-token-" + i.ID
	s.interactions[i.Token] = i
	i.excused = s.banned

	c, user := i.channel, i.user.wire()
	i.event = interactionEvent{
		ID: i.ID, ApplicationID: s.AppID, Type: i.kind, Token: i.Token, Version: 1, Data: data, Message: message,
		ChannelID: c.ID, Channel: c.wire(), Context: c.context(), Locale: cmp.Or(i.user.locale, defaultLocale),
		AppPermissions: c.root().permissions, AttachmentSizeLimit: maxFileSize, Owners: i.owners(),
	}
	if c.guildID == "" {
		i.event.User = &user
		i.event.AppPermissions &= AttachFiles | EmbedLinks
	} else {
		i.event.GuildID, i.event.GuildLocale = c.guildID, cmp.Or(s.guildLocale, defaultLocale)
		i.event.Member = &wireMember{User: user, wireNick: i.user.nick(), Permissions: AllPermissions}
		if i.user.admin {
			i.event.Member.Permissions |= manageServer
		}
	}
	s.deliver(i)
}

func (s *Server) deliver(i *Interaction) {
	switch {
	case s.withheld != nil:
		i.excused = true
		s.withheld = append(s.withheld, i)
	case len(s.endpoints.urls) > 0:
		s.post(i)
	default:
		s.gateway.deliver(i)
	}
}

// Reorder keeps interactions back until release is called, which sends the newest first.
func (s *Server) Reorder() (release func()) {
	s.update(func() { s.withheld = []*Interaction{} })
	return func() {
		s.update(func() {
			withheld := s.withheld
			s.withheld = nil
			for _, i := range slices.Backward(withheld) {
				s.deliver(i)
			}
		})
	}
}

// context is Discord's number for where an interaction happens.
func (c *Channel) context() int {
	switch {
	case c.guildID != "":
		return 0
	case c.foreign:
		return 2
	default:
		return 1
	}
}

type interactionEvent struct {
	ID                  string            `json:"id"`
	ApplicationID       string            `json:"application_id"`
	Type                interactionType   `json:"type"`
	Token               string            `json:"token"`
	Version             int               `json:"version"`
	Data                interactionData   `json:"data"`
	Message             *wireMessage      `json:"message,omitempty"`
	GuildID             string            `json:"guild_id,omitempty"`
	ChannelID           string            `json:"channel_id"`
	Channel             wireChannel       `json:"channel"`
	Context             int               `json:"context"`
	Member              *wireMember       `json:"member,omitempty"`
	User                *wireUser         `json:"user,omitempty"`
	Locale              string            `json:"locale"`
	GuildLocale         string            `json:"guild_locale,omitempty"`
	AppPermissions      Permissions       `json:"app_permissions,string"`
	AttachmentSizeLimit int               `json:"attachment_size_limit"`
	Owners              map[string]string `json:"authorizing_integration_owners"`
}

type wireMember struct {
	User wireUser `json:"user"`
	wireNick
	Permissions Permissions `json:"permissions,string"`
}

type interactionData struct {
	ID       string        `json:"id,omitempty"`
	Name     string        `json:"name,omitempty"`
	Type     int           `json:"type,omitempty"`
	Options  []givenOption `json:"options,omitempty"`
	Resolved resolved      `json:"resolved,omitzero"`
	TargetID string        `json:"target_id,omitempty"`

	ComponentType int         `json:"component_type,omitempty"`
	CustomID      string      `json:"custom_id,omitempty"`
	Values        []string    `json:"values,omitempty"`
	Components    []submitted `json:"components,omitempty"`
}

type givenOption struct {
	Name    string          `json:"name"`
	Type    optionType      `json:"type"`
	Value   json.RawMessage `json:"value,omitempty"`
	Focused bool            `json:"focused,omitempty"`
	Options []givenOption   `json:"options,omitempty"`
}

type resolved struct {
	Users       map[string]wireUser    `json:"users,omitempty"`
	Members     map[string]wireNick    `json:"members,omitempty"`
	Channels    map[string]wireChannel `json:"channels,omitempty"`
	Attachments map[string]givenFile   `json:"attachments,omitempty"`
}
