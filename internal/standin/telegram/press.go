package telegram

import (
	"fmt"
	"regexp"
	"time"
	"unicode/utf8"
)

// Press is the use of a button.
type Press struct {
	server *Server
	by     *User
	at     time.Time
	answer *Answer
}

// Answer is what the presser alone is shown. Its Text is empty if the spinner merely stops.
type Answer struct {
	Text  string
	Alert bool
}

// Press uses a button that the message had when it was read. The bot gets the message as it is now.
func (u *User) Press(m Message, label string) *Press {
	u.server.tb.Helper()
	button, ok := m.Button(label)
	if !ok || button.Data == "" {
		u.server.tb.Fatalf("telegramtest: there is no button %q on %v", label, m)
	}
	return u.PressData(m, button.Data)
}

var startLink = regexp.MustCompile(`^https://t\.me/(\w+)\?start=([\w-]{1,64})$`)

// Follow uses a button that links to the bot's private chat, and returns what the app sends there.
func (u *User) Follow(m Message, label string) Message {
	u.server.tb.Helper()
	button, _ := m.Button(label)
	parts := startLink.FindStringSubmatch(button.URL)
	if parts == nil || parts[1] != u.server.Bot.Username {
		u.server.tb.Fatalf("telegramtest: no button %q on %v leads to the bot", label, m)
	}
	return u.Say(u.Private, "/start "+parts[2])
}

// PressData sends any data as if from a message's button, as a client can.
func (u *User) PressData(m Message, data string) *Press {
	s := u.server
	if m.For != nil && m.For != u {
		s.tb.Fatalf("telegramtest: %s cannot see %v", u.Name, m)
	}
	p := &Press{server: s, by: u}
	s.update(func() {
		p.at = s.now()
		id := fmt.Sprint(s.newID())
		press := object{"id": id, "from": u.wire(), "chat_instance": m.chat.Instance(), "data": data}
		switch current := m.chat.room.at(m.ID); {
		case m.inline != "":
			press["inline_message_id"] = m.inline
		case current != nil:
			press["message"] = current.wire()
		default:
			press["message"] = object{"chat": m.chat.room.wire(), "message_id": m.ID, "date": 0}
		}
		s.presses[id], u.heard = p, s.now()
		s.enqueue("callback_query", press)
	})
	return p
}

// Wait returns the bot's answer, once it has given one.
func (p *Press) Wait() Answer {
	p.server.tb.Helper()
	answer := func() *Answer { return p.answer }
	p.server.Wait("the answer to a press", func() bool { return read(p.server, answer) != nil })
	return *read(p.server, answer)
}

func (s *Server) answerCallbackQuery(c call) (any, *refusal) {
	switch p := s.presses[c.fields["callback_query_id"]]; {
	case utf8.RuneCountInString(c.fields["text"]) > 200:
		return nil, violation("MESSAGE_TOO_LONG")
	case p == nil || p.answer != nil:
		return nil, badRequest("query is too old and response timeout expired or query ID is invalid")
	default:
		p.answer = &Answer{c.fields["text"], c.fields["show_alert"] == "true"}
		return true, nil
	}
}
