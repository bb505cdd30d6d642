package telegram

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Message is one as it stood when it was read.
type Message struct {
	ID   int
	From *User
	// For is set on an ephemeral message: the one who gets it.
	For *User
	// Text is the text or the caption as it shows, and HTML as the bot sent it.
	Text, HTML string
	File       *File
	Keyboard   [][]Button
	// ReplyTo is the id of the message that it quotes, or zero.
	ReplyTo int
	// Pinged lists the users whom it mentioned when it was new.
	Pinged []int64
	// Silent is set if it was sent without a notification's sound.
	Silent bool

	chat    *Chat
	sent    time.Time
	deleted bool
	frozen  bool
	// inline is the id of a message that a user sent through the bot.
	inline string
	// thread is the message that began its chain of replies, in a supergroup without topics.
	thread int
	links  []link
	// extra holds the fields of the less common kinds of message.
	extra object
}

// File is what a message carries.
type File struct {
	// Kind is photo, animation or document.
	Kind, Name string
	Data       []byte
}

// Button is one of an inline keyboard.
type Button struct {
	Text string `json:"text"`
	// A button has one of Data, a URL, a WebApp, or words to SwitchInline with in another chat.
	Data         string  `json:"callback_data,omitempty"`
	URL          string  `json:"url,omitempty"`
	WebApp       *WebApp `json:"web_app,omitempty"`
	SwitchInline *string `json:"switch_inline_query,omitempty"`
	Style        string  `json:"style,omitempty"`
}

// ChatID returns that of the chat which it is in.
func (m Message) ChatID() int64 { return m.chat.ID() }

// Says reports whether the message's text holds all the words.
func (m Message) Says(words ...string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(m.Text, word) })
}

// Button returns the first with a label.
func (m Message) Button(label string) (Button, bool) {
	for _, b := range slices.Concat(m.Keyboard...) {
		if b.Text == label {
			return b, true
		}
	}
	return Button{}, false
}

func (m Message) String() string {
	var labels []string
	for _, b := range slices.Concat(m.Keyboard...) {
		labels = append(labels, b.Text)
	}
	return fmt.Sprintf("\n#%d %q %v", m.ID, m.Text, labels)
}

func (m *Message) wire() object {
	out := m.wireAlone()
	// In a topic, what replies to nothing else replies to the topic's opening.
	quoted := m.ReplyTo
	if quoted == 0 && m.ID != m.chat.topic {
		quoted = m.chat.topic
	}
	if quoted := m.chat.room.find(quoted); quoted != nil { // an ephemeral one may be left out, and is
		out["reply_to_message"] = quoted.wireAlone()
	}
	return out
}

func (m *Message) wireAlone() object {
	out := object{"message_id": m.ID, "date": m.sent.Unix(), "chat": m.chat.room.wire(), "from": m.From.wire()}
	if m.For != nil {
		out["message_id"], out["ephemeral_message_id"], out["receiver_user"] = 0, m.ID, m.For.wire()
	}
	if m.chat.topic != 0 {
		out["message_thread_id"], out["is_topic_message"] = m.chat.topic, true
	}
	if m.thread != 0 {
		out["message_thread_id"] = m.thread
	}
	text, entities := "text", "entities"
	if m.File != nil {
		text, entities = "caption", "caption_entities"
	}
	if m.Text != "" {
		out[text] = m.Text
	}
	if len(m.links) > 0 {
		out[entities] = m.chat.server.entities(m.links)
	}
	if m.Keyboard != nil {
		out["reply_markup"] = object{"inline_keyboard": m.Keyboard}
	}
	maps.Copy(out, m.extra)
	return out
}

// entities describes the links of one of the bot's messages. A mention comes with its user.
func (s *Server) entities(links []link) (all []object) {
	for _, l := range links {
		entity := object{"type": "text_link", "offset": l.offset, "length": l.length, "url": l.address}
		if user := s.users[l.user]; user != nil {
			entity = object{"type": "text_mention", "offset": l.offset, "length": l.length, "user": user.wire()}
		}
		all = append(all, entity)
	}
	return all
}

// attach gives a message a file, and makes that one that getFile can find.
func (s *Server) attach(m *Message, file *File) {
	id := fmt.Sprint("file", s.newID())
	s.files[id], m.File, m.extra = file, file, object{}
	if file.Kind == "document" {
		m.extra["document"] = object{"file_id": id, "file_unique_id": id, "file_name": file.Name, "file_size": len(file.Data)}
	}
}
