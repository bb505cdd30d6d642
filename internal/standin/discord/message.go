package discord

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Message is one of the bot's messages at one moment. It does not change afterwards.
type Message struct {
	ID      string
	Channel *Channel
	// Content is the markdown as it was sent, in a V2 message that of its text displays. See also Text.
	Content string
	Files   []File
	// Buttons holds every button, and Rows the same ones row by row.
	Buttons []Button
	Rows    [][]Button
	Menus   []Menu
	// Pinged holds the ids of the users whom the message notified, and "everyone" if it did that.
	Pinged []string
	// Ephemeral is set when only the user who asked can see the message.
	Ephemeral bool
	// V2 is set once the message has the layout of Components V2.
	V2 bool
	// Thinking is set while the message is the placeholder of a deferral.
	Thinking bool
	Deleted  bool
	// Edits counts how often the message was changed.
	Edits int

	requester *User
	// installer is the user, if any, through whose install the message came.
	installer *User
	// mentions holds those of the users in Content whom allowed_mentions let through.
	mentions []string
	rows     []component
	embeds   []embed
}

// File is an attachment.
type File struct {
	ID, Name, Alt string
	// ContentType is what the upload declared.
	ContentType string
	Data        []byte
}

// Button is a button under a message.
type Button struct {
	// Label is as it reads, without the blanks around it.
	Label, CustomID string
	// URL is what a link opens.
	URL string
	// Blanks counts the spaces that widen the label. Those at its very ends are trimmed, and do not count.
	Blanks int
	// Style is Discord's number: 1 primary, 2 secondary, 3 success, 4 danger, 5 link.
	Style    int
	Disabled bool
}

// Menu is a select under a message.
type Menu struct {
	Placeholder, CustomID string
	Choices               []Choice
	// People is set on a user select, which has no Choices.
	People   bool
	Disabled bool
}

// Choice is an entry of a menu or of an autocompletion.
type Choice struct{ Label, Value string }

var (
	markup  = regexp.MustCompile("(?s)```\n?(.*?)\n?```|`([^`]+)`|\\\\([^0-9A-Za-z\\s])|<(/[^:>]+):[0-9]+>|\\*\\*")
	mention = regexp.MustCompile(`<@!?([0-9]+)>`)
)

// Text returns the content as it reads: without escapes and the marks of bold
// and code, and with commands as "/gomoku start". A user stays User.Mention.
func (m Message) Text() string { return markup.ReplaceAllString(m.Content, "$1$2$3$4") }

// Image returns the first attachment, or the zero File.
func (m Message) Image() File {
	if len(m.Files) == 0 {
		return File{}
	}
	return m.Files[0]
}

// Button finds a button by its label.
func (m Message) Button(label string) (Button, bool) {
	for _, b := range m.Buttons {
		if b.Label == label {
			return b, true
		}
	}
	return Button{}, false
}

// String describes the message for a test's log.
func (m Message) String() string {
	parts := []string{m.Text()}
	if m.Ephemeral {
		parts = append(parts, "(ephemeral)")
	}
	for _, f := range m.Files {
		parts = append(parts, "("+f.Name+": "+f.Alt+")")
	}
	for _, menu := range m.Menus {
		parts = append(parts, "["+menu.Placeholder+" ▾]")
	}
	for _, b := range m.Buttons {
		parts = append(parts, "["+b.Label+"]")
	}
	return strings.Join(parts, " ")
}

// create adds a message to a channel. The requester is nil on the channel route.
func (s *Server) create(c *Channel, requester *User, p *payload, uploads []upload) (*Message, *refusal) {
	m := Message{ID: s.newID(), Channel: c, requester: requester, Ephemeral: p.Flags&flagEphemeral != 0}
	if r := s.apply(&m, p, uploads); r != nil {
		return nil, r
	}
	if c.locked {
		return nil, refuse(http.StatusForbidden, 160005, "Thread is locked")
	}
	if !m.Ephemeral {
		c.archived = false
		if p.Flags&flagSilent == 0 {
			m.Pinged = pinged(m.Content, p.AllowedMentions, requester == nil)
		}
	}
	c.messages = append(c.messages, &m)
	s.watch(m)
	return &m, nil
}

// edit changes a message, or leaves it as it is if the edit is refused.
func (s *Server) edit(m *Message, p *payload, uploads []upload) *refusal {
	switch {
	case m == nil || m.Deleted:
		return unknownMessage
	case p.Flags&flagEphemeral != 0 && !m.Ephemeral:
		return invalid("a public message cannot become ephemeral")
	case m.Channel.archived:
		return refuse(http.StatusBadRequest, 50083, "Thread is archived")
	}
	next := *m
	if r := s.apply(&next, p, uploads); r != nil {
		return r
	}
	next.Thinking = false
	next.Edits++
	*m = next
	if !p.isEmpty() || len(uploads) > 0 {
		s.watch(next)
	}
	return nil
}

// apply writes the fields that p has into m. It replaces slices and never
// changes them, because earlier copies of the message share them.
func (s *Server) apply(m *Message, p *payload, uploads []upload) *refusal {
	if r := p.check(); r != nil {
		return r
	}
	if r := s.admitLayout(m, p, uploads); r != nil {
		return r
	}
	m.V2 = m.V2 || p.Flags&flagV2 != 0
	if p.Content.set {
		m.Content = strings.TrimSpace(p.Content.value)
	}
	if p.Embeds.set {
		m.embeds = p.Embeds.value
	}
	if p.Components.set {
		m.rows = p.Components.value
		m.Rows, m.Menus = controls(m.rows)
		m.Buttons = slices.Concat(m.Rows...)
	}
	if r := s.attach(m, p.Attachments, uploads); r != nil {
		return r
	}
	if r := m.layOut(); r != nil {
		return r
	}
	if p.Content.set || m.V2 && p.Components.set {
		m.mentions = pinged(m.Content, p.AllowedMentions, false)
	}
	switch {
	case m.Content == "" && len(m.Files)+len(m.embeds)+len(m.rows) == 0:
		return broken(http.StatusBadRequest, 50006, "Cannot send an empty message")
	case m.Channel.deleted:
		return unknownChannel
	case len(uploads) > 0 && !m.Channel.allows(AttachFiles), len(p.Embeds.value) > 0 && !m.Channel.allows(EmbedLinks):
		return missingPermissions
	case len(uploads) > 0 && s.uploadsLimited[m.Channel.guildID]:
		return uploadsLimited
	}
	return checkEmbeds(m.embeds, m.Files)
}

func (m *Message) layOut() *refusal {
	if m.V2 {
		return m.showV2()
	}
	return checkRows(m.rows, 5)
}

// attach adds the uploads to the old files, unless there is a list of what to keep.
func (s *Server) attach(m *Message, list optional[[]attachment], uploads []upload) *refusal {
	var files []File
	if !list.set {
		files = slices.Clone(m.Files)
		for _, u := range uploads {
			files = append(files, File{ID: s.newID(), Name: u.name, ContentType: u.contentType, Data: u.data})
		}
	}
	unlisted := slices.Clone(uploads)
	for _, a := range list.value {
		id := a.ID.String()
		if i := slices.IndexFunc(m.Files, func(f File) bool { return f.ID == id }); i >= 0 {
			files = append(files, m.Files[i])
			continue
		}
		i := slices.IndexFunc(unlisted, func(u upload) bool { return u.index == id })
		if i < 0 || a.Filename != nil && *a.Filename != unlisted[i].name {
			return invalid("attachment %q matches neither an upload nor an old file", id)
		}
		files = append(files, File{ID: s.newID(), Name: unlisted[i].name, Alt: a.Description, ContentType: unlisted[i].contentType, Data: unlisted[i].data})
		unlisted = slices.Delete(unlisted, i, i+1)
	}
	switch {
	case list.set && len(unlisted) > 0:
		return invalid("attachments does not list the upload %q", unlisted[0].name)
	case len(files) > 10:
		return broken(http.StatusBadRequest, 30015, "Maximum number of attachments in a message reached (10)")
	}
	m.Files = files
	return nil
}

func controls(rows []component) (buttonRows [][]Button, menus []Menu) {
	for _, row := range rows {
		var buttons []Button
		for _, c := range row.Components {
			if c.Type == buttonComponent {
				buttons = append(buttons, newButton(c))
				continue
			}
			menu := Menu{Placeholder: c.Placeholder, CustomID: c.CustomID, People: c.Type == peopleComponent, Disabled: c.Disabled}
			for _, o := range c.Options {
				menu.Choices = append(menu.Choices, Choice{o.Label, o.Value})
			}
			menus = append(menus, menu)
		}
		if buttons != nil {
			buttonRows = append(buttonRows, buttons)
		}
	}
	return buttonRows, menus
}

func newButton(c component) Button {
	shown := strings.ReplaceAll(strings.TrimSpace(c.Label), "\u200b", "")
	label := strings.TrimSpace(shown)
	blanks := utf8.RuneCountInString(shown) - utf8.RuneCountInString(label)
	return Button{Label: label, CustomID: c.CustomID, URL: c.URL, Blanks: blanks, Style: c.Style, Disabled: c.Disabled}
}

// pinged works out whom a new message notifies.
func pinged(content string, allowed *allowedMentions, channelRoute bool) []string {
	if allowed == nil {
		allowed = &allowedMentions{Parse: []string{"users"}}
		if channelRoute {
			allowed.Parse = append(allowed.Parse, "everyone")
		}
	}
	var ids []string
	for _, match := range mention.FindAllStringSubmatch(content, -1) {
		id := match[1]
		if (slices.Contains(allowed.Parse, "users") || slices.Contains(allowed.Users, id)) && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	if slices.Contains(allowed.Parse, "everyone") && (strings.Contains(content, "@everyone") || strings.Contains(content, "@here")) {
		ids = append(ids, "everyone")
	}
	return ids
}
