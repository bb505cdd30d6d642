package telegram

import (
	"regexp"
	"strings"
	"time"
)

// User is an account. Its fields may be set before it first does anything.
type User struct {
	ID             int64
	Name, Username string
	// Language is the language_code of their app.
	Language string
	// Private is their chat with the bot, which cannot write there until they have.
	Private *Chat

	server *Server
	isBot  bool
	// heard is when the bot last got an update from them.
	heard time.Time
}

// NewUser returns a person without a username.
func (s *Server) NewUser(name string) *User {
	return read(s, func() *User {
		u := &User{ID: s.newID(), Name: name, Language: "en", server: s}
		s.users[u.ID], u.Private = u, s.newChat(u.ID, "private")
		u.Private.room.closed = "bot can't initiate conversation with a user"
		return u
	})
}

// NewBot returns another bot, whose words ours never gets.
func (s *Server) NewBot(name, username string) *User {
	u := s.NewUser(name)
	u.Username, u.isBot = username, true
	return u
}

func (u *User) wire() object {
	return object{"id": u.ID, "is_bot": u.isBot, "first_name": u.Name, "username": u.Username, "language_code": u.Language}
}

// Block keeps the bot out of their private chat until they next write there.
func (u *User) Block() {
	u.server.update(func() { u.Private.room.closed = "bot was blocked by the user" })
}

// Say sends a message.
func (u *User) Say(c *Chat, text string) Message { return u.send(c, &Message{Text: text}) }

// Reply sends a message that quotes another.
func (u *User) Reply(to Message, text string) Message {
	return u.send(to.chat, &Message{Text: text, ReplyTo: to.ID})
}

// SendDocument sends a file, with a caption that may be empty.
func (u *User) SendDocument(c *Chat, name string, data []byte, caption string) Message {
	m := &Message{Text: caption}
	u.server.update(func() { u.server.attach(m, &File{"document", name, data}) })
	return u.send(c, m)
}

// Mention sends text in which another user's name was picked from the list of members.
func (u *User) Mention(c *Chat, text string, other *User) Message {
	before, _, _ := strings.Cut(text, other.Name)
	entity := object{"type": "text_mention", "offset": units(before), "length": units(other.Name), "user": other.wire()}
	return u.send(c, &Message{Text: text, extra: object{"entities": []object{entity}}})
}

// SayAnonymously sends a message in the group's name, as an admin can.
func (u *User) SayAnonymously(c *Chat, text string) Message {
	dummy := object{"id": 1087968824, "is_bot": true, "first_name": "Group"}
	return u.send(c, &Message{Text: text, extra: object{"from": dummy, "sender_chat": read(u.server, c.room.wire)}})
}

func (u *User) send(c *Chat, m *Message) (sent Message) {
	s := u.server
	s.update(func() {
		m.From = u
		if s.isEphemeral(m, c.room) {
			m.For = s.Bot
		}
		sent = *c.add(m)
		switch {
		case u.isBot:
			c.room.botSpokeLast = false
		case c.room.kind == "private":
			c.room.closed, u.heard = "", s.now()
			s.enqueue("message", m.wire())
		case c.room.closed == "" && s.passesPrivacyMode(m):
			u.heard = s.now()
			s.enqueue("message", m.wire())
		}
	})
	return sent
}

var command = regexp.MustCompile(`^/(\w+)(?:@(\w+))?`)

func (s *Server) passesPrivacyMode(m *Message) bool {
	r := m.chat.room
	if quoted := r.find(m.ReplyTo); m.For != nil || r.admins[s.Bot.ID] || quoted != nil && quoted.From == s.Bot {
		return true
	}
	parts := command.FindStringSubmatch(m.Text)
	return parts != nil && (strings.EqualFold(parts[2], s.Bot.Username) || parts[2] == "" && r.botSpokeLast)
}
