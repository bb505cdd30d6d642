package telegram

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// place is a chat, a topic in one, or the comments in one under a channel's post.
// To the core it is a channel: "chat", "chat:topic" or "chat:-post".
type place struct {
	chat int64
	// topic and post are the ids of the messages that began them. At most one is set.
	topic, post int
}

func (p place) isGroup() bool { return p.chat < 0 }

func (p place) isPrivate() bool { return p.chat > 0 }

func (p place) String() string {
	if p.topic == 0 && p.post == 0 {
		return formatID(p.chat)
	}
	return fmt.Sprintf("%d:%d", p.chat, cmp.Or(p.topic, -p.post))
}

func parsePlace(s string) (p place, ok bool) {
	id, within, _ := strings.Cut(s, ":")
	p.chat, _ = strconv.ParseInt(id, 10, 64)
	n, _ := strconv.Atoi(within)
	p.topic, p.post = max(n, 0), max(-n, 0)
	return p, p.String() == s
}

// messageID names a message by the chat that it is really in, since a supergroup
// numbers its messages afresh.
type messageID struct {
	chat   int64
	number int
	// receiver is set on an ephemeral message. Those are numbered apart from the others.
	receiver int64
}

// idOf returns the id of one of the bot's messages.
func idOf(m *models.Message) messageID {
	if m.EphemeralMessageID != 0 && m.ReceiverUser != nil {
		return messageID{m.Chat.ID, m.EphemeralMessageID, m.ReceiverUser.ID}
	}
	return messageID{chat: m.Chat.ID, number: m.ID}
}

// String is read by parseMessageID only if the message is public, so that the core's Messenger reaches no other.
func (id messageID) String() string {
	if id.receiver != 0 {
		return fmt.Sprintf("%d:%d@%d", id.chat, id.number, id.receiver)
	}
	return fmt.Sprintf("%d:%d", id.chat, id.number)
}

func parseMessageID(s string) (messageID, bool) {
	p, ok := parsePlace(s)
	return messageID{chat: p.chat, number: p.topic}, ok && p.topic != 0
}

// link returns the address of a message, or of the topic that it began. Only supergroups have such.
func (id messageID) link() (string, bool) {
	const supergroups = -1_000_000_000_000 // their ids count down from here
	return fmt.Sprintf("https://t.me/c/%d/%d", supergroups-id.chat, id.number), id.chat < supergroups && id.number != 0
}

func formatID(id int64) string { return strconv.FormatInt(id, 10) }

// places lets the core keep a group's first id when the group becomes a supergroup, and gets another.
type places struct {
	core      chat.Core
	migrating sync.Mutex
}

// The keys of the notes about a migration. A chat's id follows each.
const (
	noteOriginal = "original:"
	noteCurrent  = "current:"
	noteReposted = "reposted:"
)

// original returns the id by which the core knows a chat.
func (ps *places) original(id int64) (int64, error) { return ps.lookUp(noteOriginal, id) }

// current returns where one of the core's channels is now.
func (ps *places) current(channel string) (p place, err error) {
	p, ok := parsePlace(channel)
	if !ok {
		return p, fmt.Errorf("%w: %q is no Telegram chat", chat.ErrForbidden, channel)
	}
	p.chat, err = ps.lookUp(noteCurrent, p.chat)
	return p, err
}

func (ps *places) lookUp(kind string, id int64) (int64, error) {
	note, err := ps.core.Note(Name, kind+formatID(id))
	if err != nil || note == "" {
		return id, err
	}
	return strconv.ParseInt(note, 10, 64)
}

// migrate moves a group's games to its supergroup. Telegram tells of that several times;
// the last note makes it happen once, and yet lets a repeat finish what a crash cut short.
func (ps *places) migrate(from, to int64) error {
	ps.migrating.Lock()
	defer ps.migrating.Unlock()
	group, supergroup := formatID(from), formatID(to)
	if done, err := ps.core.Note(Name, noteReposted+group); err != nil || done != "" {
		return err
	}
	if err := ps.core.PutNote(Name, noteOriginal+supergroup, group); err != nil {
		return err
	}
	if err := ps.core.PutNote(Name, noteCurrent+group, supergroup); err != nil {
		return err
	}
	if err := ps.core.Repost(Name, group); err != nil {
		return err
	}
	return ps.core.PutNote(Name, noteReposted+group, supergroup)
}
