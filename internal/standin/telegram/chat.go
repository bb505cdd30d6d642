package telegram

import (
	"cmp"
	"slices"
	"time"
)

// Chat is a private chat, a group, a topic of one, or the comments under a channel's post.
type Chat struct {
	server *Server
	room   *room
	topic  int
	// under is the group's copy of the post that these are the comments on.
	under int
	// viewer, if set, is the member whose ephemeral messages show too.
	viewer *User
}

// room is what Telegram calls a chat: all of a group's topics together.
type room struct {
	id   int64
	kind string
	// forum is set once it has a topic.
	forum bool
	// channel is the id of the one whose posts are discussed here.
	channel int64
	// directMessages is set if it is a channel's inbox.
	directMessages bool
	hidesMembers   bool
	muted          bool
	messages       []*Message
	admins         map[int64]bool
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

// ID returns the chat's, which its topics share.
func (c *Chat) ID() int64 { return c.room.id }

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

// NewPost makes a supergroup a channel's discussion group, and returns the comments under a new post.
func (c *Chat) NewPost() *Chat {
	s := c.server
	comments := &Chat{server: s, room: c.room}
	s.update(func() {
		if c.room.channel == 0 {
			c.room.channel = supergroups - s.newID()
		}
		channel := object{"id": c.room.channel, "type": "channel"}
		comments.under = len(c.room.messages) + 1
		comments.add(&Message{From: &User{ID: 777000, Name: "Telegram"}, Text: "News", extra: object{
			"sender_chat": channel, "is_automatic_forward": true,
			"forward_origin": object{"type": "channel", "chat": channel, "message_id": 1, "date": s.now().Unix()},
		}})
	})
	return comments
}

// NewChannelInbox returns the direct messages of a channel in which the bot is an admin.
func (s *Server) NewChannelInbox() *Chat {
	c := s.NewSupergroup()
	s.update(func() { c.room.directMessages, c.room.admins[s.Bot.ID] = true, true })
	return c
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
			next.changeStatus(by, object{"status": "left"}, object{"status": "member"})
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

// Mute takes away the bot's access for writing, or gives it back. It still gets updates.
func (c *Chat) Mute(muted bool) { c.server.update(func() { c.room.muted = muted }) }

// Freeze makes a message one that can no longer be edited.
func (c *Chat) Freeze(m Message) { c.server.update(func() { c.room.at(m.ID).frozen = true }) }

// Kick removes the bot from a group.
func (c *Chat) Kick(by *User) {
	c.server.update(func() {
		c.room.closed = "bot was kicked from the group chat"
		c.changeStatus(by, object{"status": "member"}, object{"status": "kicked", "until_date": 0})
	})
}

// AddBot tells the bot that a member has brought it into a group.
func (c *Chat) AddBot(by *User) {
	c.server.update(func() {
		c.room.closed = ""
		c.changeStatus(by, object{"status": "left"}, object{"status": "member"})
	})
}

func (c *Chat) changeStatus(by *User, from, to object) {
	s := c.server
	from["user"], to["user"] = s.Bot.wire(), s.Bot.wire()
	s.enqueue("my_chat_member", object{"chat": c.room.wire(), "from": by.wire(), "date": s.now().Unix(), "old_chat_member": from, "new_chat_member": to})
}

// SetKeyboard gives a message buttons behind the bot's back, as if an earlier release had sent it.
func (c *Chat) SetKeyboard(m Message, keyboard [][]Button) {
	c.server.update(func() { c.room.at(m.ID).Keyboard = keyboard })
}

// Remove deletes a message, as a member might.
func (c *Chat) Remove(m Message) { c.server.update(func() { c.room.at(m.ID).deleted = true }) }

// Messages returns the bot's that are still there, oldest first.
func (c *Chat) Messages() []Message {
	return slices.DeleteFunc(c.History(), func(m Message) bool { return m.deleted })
}

// History is like Messages, with those that have been deleted too.
func (c *Chat) History() []Message {
	return read(c.server, func() (sent []Message) {
		for _, m := range c.room.messages {
			if m.From == c.server.Bot && m.chat.topic == c.topic && m.chat.under == c.under && (m.For == nil || m.For == c.viewer) {
				sent = append(sent, *m)
			}
		}
		return sent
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
	if m.ReplyTo == 0 && m.ID != c.under {
		m.ReplyTo = c.under
	}
	if quoted := c.room.at(m.ReplyTo); quoted != nil && c.room.kind == "supergroup" && !c.room.forum {
		m.thread = cmp.Or(quoted.thread, quoted.ID)
	}
	c.room.messages = append(c.room.messages, m)
	return m
}

// find returns a message that everyone sees.
func (r *room) find(id int) *Message {
	if m := r.at(id); m != nil && m.For == nil {
		return m
	}
	return nil
}

func (r *room) at(id int) *Message {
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
	if r.directMessages {
		chat["is_direct_messages"] = true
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
