package telegram

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// botFather is what the host has turned on there.
type botFather struct{ inline, mainApp bool }

// EnableInline lets users type the bot's name in any chat.
func (s *Server) EnableInline() { s.update(func() { s.settings.inline = true }) }

// EnableMainApp gives the bot a main Mini App.
func (s *Server) EnableMainApp() { s.update(func() { s.settings.mainApp = true }) }

// NewFriendsChat returns a group that the bot is not in, and cannot reach.
func (s *Server) NewFriendsChat() *Chat {
	c := s.NewGroup()
	s.update(func() { delete(s.chats, c.room.id) })
	return c
}

// Instance returns the chat_instance, which is all that a tap on an inline message or a Mini App tells of the chat.
func (c *Chat) Instance() string { return fmt.Sprint(c.room.id * 7919) }

// Result is one answer to an inline query.
type Result struct {
	Title, Description string
	// Message is what choosing it sends.
	Message Message
}

// query is what a user has typed after the bot's name.
type query struct {
	from     *User
	words    string
	answered bool
	results  []Result
	// Until expires, Telegram gives the results to whoever types the same, or if they are personal, to the same user.
	expires  time.Time
	personal bool
}

// Query types the bot's name and some words in a chat, and returns the results, which may be from Telegram's cache.
func (u *User) Query(c *Chat, words string) []Result {
	s := u.server
	s.tb.Helper()
	q := &query{from: u, words: words}
	s.update(func() {
		if !s.settings.inline {
			s.tb.Errorf("telegramtest: inline mode is off")
		}
		for _, old := range s.queries {
			if old.words == words && s.now().Before(old.expires) && (!old.personal || old.from == u) {
				q = old
				return
			}
		}
		id, kind := fmt.Sprint(s.newID()), c.room.kind
		if c == u.Private {
			kind = "sender"
		}
		s.queries[id] = q
		s.enqueue("inline_query", object{"id": id, "from": u.wire(), "query": words, "offset": "", "chat_type": kind})
	})
	s.Wait("the answer to a query", func() bool { return read(s, func() bool { return q.answered }) })
	return q.results
}

func (s *Server) answerInlineQuery(c call) (any, *refusal) {
	q := s.queries[c.fields["inline_query_id"]]
	if q == nil || q.answered {
		return nil, badRequest("query is too old and response timeout expired or query ID is invalid")
	}
	var articles []struct {
		Type, ID, Title, Description string
		Content                      struct {
			Text      string `json:"message_text"`
			ParseMode string `json:"parse_mode"`
		} `json:"input_message_content"`
		Markup json.RawMessage `json:"reply_markup"`
	}
	if refused := c.decode("results", &articles); refused != nil {
		return nil, refused
	}
	var ids []string
	var results []Result
	for _, a := range articles {
		if a.Type != "article" || a.Title == "" || a.ID == "" || len(a.ID) > 64 || slices.Contains(ids, a.ID) || len(ids) == 50 {
			return nil, violation("RESULT_ID_INVALID, or too many results, or one that is no article with a title")
		}
		m := Message{From: q.from, inline: "unsent"}
		if _, refused := m.write(a.Content.Text, a.Content.ParseMode); refused != nil {
			return nil, refused
		}
		if a.Markup != nil {
			if refused := m.setKeyboard(call{fields: map[string]string{"reply_markup": string(a.Markup)}}); refused != nil {
				return nil, refused
			}
		}
		ids, results = append(ids, a.ID), append(results, Result{a.Title, a.Description, m})
	}
	life, _ := time.ParseDuration(cmp.Or(c.fields["cache_time"], "300") + "s")
	q.answered, q.results, q.expires, q.personal = true, results, s.now().Add(life), c.fields["is_personal"] == "true"
	return true, nil
}

// Inline is a user's message that came from a Result. The bot hears of it only through its buttons.
type Inline struct {
	server  *Server
	message *Message
}

// Choose sends a result.
func (u *User) Choose(c *Chat, result Result) *Inline {
	s, m := u.server, result.Message
	s.update(func() {
		m.From, m.chat, m.inline = u, c, fmt.Sprintf("BAAAA_inline-%d", s.newID())
		s.inlines[m.inline] = &m
	})
	if c == u.Private {
		u.send(c, &Message{Text: m.Text, extra: object{"via_bot": s.Bot.wire()}})
	}
	return &Inline{s, &m}
}

// Now returns the message as it stands.
func (in *Inline) Now() Message { return read(in.server, func() Message { return *in.message }) }

// Wait returns the message once it holds all the words.
func (in *Inline) Wait(words ...string) (m Message) {
	in.server.tb.Helper()
	if !in.server.within(func() bool { m = in.Now(); return m.Says(words...) }) {
		in.server.tb.Fatalf("telegramtest: %v does not say %q", m, words)
	}
	return m
}

// Remove deletes the message, as its sender might.
func (in *Inline) Remove() { in.server.update(func() { in.message.deleted = true }) }

// ownInline returns the inline message that a call names.
func (s *Server) ownInline(c call) (*Message, *refusal) {
	switch m := s.inlines[c.fields["inline_message_id"]]; {
	case !strings.HasPrefix(c.method, "editMessage") || c.fields["chat_id"] != "":
		return nil, violation("an inline message can only be edited, by its id alone")
	case len(c.uploads) > 0:
		return nil, violation("an inline message takes no upload")
	case m == nil || m.deleted:
		return nil, badRequest("MESSAGE_ID_INVALID")
	default:
		return m, nil
	}
}
