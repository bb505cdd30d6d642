package telegramtest

import (
	"slices"
	"time"
)

// Chat is a private chat, a group, or a topic of one.
type Chat struct {
	server *Server
	room   *room
	topic  int
}

// room is what Telegram calls a chat: all of a group's topics together.
type room struct {
	id   int64
	kind string
	// forum is set once it has a topic.
	forum    bool
	messages []*Message
	admins   map[int64]bool
	// closed is why the bot may not write here, if it may not.
	closed     string
	noPhotos   bool
	migratedTo int64
	// botSpokeLast is whether ours was the last bot to speak.
	botSpokeLast bool
	sends, edits []time.Time
}

const supergroups = -1_000_000_000_000

func (s *Server) newChat(id int64, kind string) *Chat {
	s.chats[id] = &room{id: id, kind: kind, admins: map[int64]bool{}}
	return &Chat{server: s, room: s.chats[id]}
}

// NewGroup returns a basic group with the bot in it, in privacy mode. Every user is a member.
func (s *Server) NewGroup() *Chat {
	return read(s, func() *Chat { return s.newChat(-s.newID(), "group") })
}

// NewSupergroup is like NewGroup.
func (s *Server) NewSupergroup() *Chat {
	return read(s, func() *Chat { return s.newChat(supergroups-s.newID(), "supergroup") })
}

// NewTopic has a user open a topic in a supergroup.
func (c *Chat) NewTopic(creator *User) *Chat {
	topic := &Chat{server: c.server, room: c.room}
	c.server.update(func() {
		c.room.forum = true
		topic.topic = len(c.room.messages) + 1
		topic.add(&Message{From: creator, extra: object{"forum_topic_created": object{"name": "Games", "icon_color": 0}}})
	})
	return topic
}

// Migrate turns a basic group into a supergroup, and returns that. Unless it is
// announced, the bot learns of it only when it next writes to the group.
func (c *Chat) Migrate(by *User, announced bool) (next *Chat) {
	s := c.server
	s.update(func() {
		next = s.newChat(supergroups-s.newID(), "supergroup")
		c.room.migratedTo, next.room.admins = next.room.id, c.room.admins
		farewell := c.add(&Message{From: by, extra: object{"migrate_to_chat_id": next.room.id}})
		welcome := next.add(&Message{From: by, extra: object{"migrate_from_chat_id": c.room.id}})
		if announced {
			s.enqueue("message", farewell.wire())
			s.enqueue("message", welcome.wire())
		}
	})
	return next
}

// Promote makes a user an admin. If that is the bot, it sees every message.
func (c *Chat) Promote(u *User) { c.server.update(func() { c.room.admins[u.ID] = true }) }

// ForbidPhotos takes away the bot's right to send them.
func (c *Chat) ForbidPhotos() { c.server.update(func() { c.room.noPhotos = true }) }

// Kick removes the bot from a group.
func (c *Chat) Kick(by *User) {
	s := c.server
	s.update(func() {
		c.room.closed = "bot was kicked from the group chat"
		s.enqueue("my_chat_member", object{
			"chat": c.room.wire(), "from": by.wire(), "date": s.now().Unix(),
			"old_chat_member": object{"status": "member", "user": s.Bot.wire()},
			"new_chat_member": object{"status": "kicked", "user": s.Bot.wire(), "until_date": 0},
		})
	})
}

// Remove deletes a message, as a member might.
func (c *Chat) Remove(m Message) { c.server.update(func() { c.room.find(m.ID).deleted = true }) }

// Messages returns the bot's that are still there, oldest first.
func (c *Chat) Messages() []Message {
	return read(c.server, func() (shown []Message) {
		for _, m := range c.room.messages {
			if m.From == c.server.Bot && m.chat.topic == c.topic && !m.deleted {
				shown = append(shown, *m)
			}
		}
		return shown
	})
}

// Wait returns the newest of the bot's messages that holds all the words, once there is one.
func (c *Chat) Wait(words ...string) Message {
	c.server.tb.Helper()
	return c.WaitAfter(Message{}, words...)
}

// WaitAfter is like Wait, among the messages that came after another.
func (c *Chat) WaitAfter(earlier Message, words ...string) (found Message) {
	c.server.tb.Helper()
	if !c.server.within(func() bool {
		for _, found = range slices.Backward(c.Messages()) {
			if found.ID > earlier.ID && found.Says(words...) {
				return true
			}
		}
		return false
	}) {
		c.server.tb.Fatalf("telegramtest: no message after number %d says %q in %v", earlier.ID, words, c.Messages())
	}
	return found
}

func (c *Chat) add(m *Message) *Message {
	m.ID, m.chat, m.sent = len(c.room.messages)+1, c, c.server.now()
	c.room.messages = append(c.room.messages, m)
	return m
}

func (r *room) find(id int) *Message {
	if id < 1 || id > len(r.messages) || r.messages[id-1].deleted {
		return nil
	}
	return r.messages[id-1]
}

func (r *room) wire() object {
	chat := object{"id": r.id, "type": r.kind}
	if r.forum {
		chat["is_forum"] = true
	}
	return chat
}

// reach returns the chat that a call names, if the bot may act in it.
func (s *Server) reach(c call) (*room, *refusal) {
	switch r := s.chats[c.number("chat_id")]; {
	case r == nil:
		return nil, badRequest("chat not found")
	case r.migratedTo != 0:
		refused := badRequest("group chat was upgraded to a supergroup chat")
		refused.parameters = object{"migrate_to_chat_id": r.migratedTo}
		return nil, refused
	case r.closed != "":
		return nil, &refusal{code: 403, description: "Forbidden: " + r.closed}
	default:
		return r, nil
	}
}

func (s *Server) getChatMember(c call) (any, *refusal) {
	r, refused := s.reach(c)
	switch user := s.users[c.number("user_id")]; {
	case refused != nil:
		return nil, refused
	case user == nil || r.kind == "private" && r.id != user.ID:
		return nil, badRequest("member not found")
	case r.admins[user.ID]:
		return object{"status": "creator", "user": user.wire(), "is_anonymous": false}, nil
	default:
		return object{"status": "member", "user": user.wire()}, nil
	}
}
