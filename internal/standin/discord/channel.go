package discord

import (
	"net/http"
	"slices"
)

// Permissions is a set of the bot's rights in a channel.
type Permissions uint64

// The rights that the stand-in enforces.
const (
	ViewChannel   Permissions = 1 << 10
	SendMessages  Permissions = 1 << 11
	EmbedLinks    Permissions = 1 << 14
	AttachFiles   Permissions = 1 << 15
	Connect       Permissions = 1 << 20
	CreateThreads Permissions = 1 << 35
	SendInThreads Permissions = 1 << 38

	// AllPermissions is what the bot has in a new channel.
	AllPermissions = ViewChannel | SendMessages | EmbedLinks | AttachFiles | Connect | CreateThreads | SendInThreads
)

// manageServer is the right that makes a member an admin.
const manageServer Permissions = 1 << 5

type channelType int

const (
	textChannel         channelType = 0
	dmChannel           channelType = 1
	voiceChannel        channelType = 2
	groupDMChannel      channelType = 3
	announcementChannel channelType = 5
	announcementThread  channelType = 10
	publicThread        channelType = 11
	stageChannel        channelType = 13
)

// threadTypes holds the types of channel that have threads, and the type of those threads.
var threadTypes = map[channelType]channelType{textChannel: publicThread, announcementChannel: announcementThread}

// Channel is a channel of a guild, a thread or a DM.
type Channel struct {
	ID string
	// Name and ArchiveMinutes are what the bot gave a thread that it made.
	Name           string
	ArchiveMinutes int

	server                    *Server
	kind                      channelType
	guildID                   string // empty for a DM
	recipient                 *User  // set for a User.DM
	parent                    *Channel
	threads                   []*Channel
	permissions               Permissions
	archived, locked, deleted bool
	messages                  []*Message // oldest first, the deleted ones included
	// foreign is set where the bot is not. Only friends, if there are any, are there, and what answers the denied is ephemeral.
	foreign         bool
	friends, denied []*User
}

// NewTextChannel makes a text channel in the first guild.
func (s *Server) NewTextChannel() *Channel { return s.newChannel(textChannel, s.GuildID) }

// NewOtherGuildChannel makes a text channel in the second guild.
func (s *Server) NewOtherGuildChannel() *Channel { return s.newChannel(textChannel, s.otherGuildID) }

// NewGuild makes a guild with some text channels.
func (s *Server) NewGuild(channels int) (made []*Channel) {
	s.update(func() {
		id := s.newID()
		for range channels {
			made = append(made, s.addChannel(textChannel, id))
		}
	})
	return made
}

// NewVoiceChannel makes a voice channel, whose chat also needs Connect.
func (s *Server) NewVoiceChannel() *Channel { return s.newChannel(voiceChannel, s.GuildID) }

// NewStageChannel makes a stage, which has a chat as a voice channel does.
func (s *Server) NewStageChannel() *Channel { return s.newChannel(stageChannel, s.GuildID) }

// NewAnnouncementChannel makes a channel whose threads are of a type of their own.
func (s *Server) NewAnnouncementChannel() *Channel {
	return s.newChannel(announcementChannel, s.GuildID)
}

// LimitUploads has Discord refuse every file in the channel's guild, whatever the bot's permissions, or ends that.
func (c *Channel) LimitUploads(limited bool) {
	c.server.update(func() { c.server.uploadsLimited[c.guildID] = limited })
}

// NewDM makes a private chat with the bot that any user can act in, and that the
// bot cannot open: see User.DM. Without SendMessages, its user has blocked the bot.
func (s *Server) NewDM() *Channel { return s.newChannel(dmChannel, "") }

// NewThread makes a thread, in which the bot has the permissions that it has in c.
func (c *Channel) NewThread() (thread *Channel) {
	c.server.update(func() { thread = c.addThread() })
	return thread
}

// Threads returns every thread that was made in the channel, by the bot or the test, oldest first.
func (c *Channel) Threads() []*Channel {
	return read(c.server, func() []*Channel { return slices.Clone(c.threads) })
}

func (s *Server) newChannel(kind channelType, guildID string) (c *Channel) {
	s.update(func() { c = s.addChannel(kind, guildID) })
	return c
}

func (s *Server) addChannel(kind channelType, guildID string) *Channel {
	c := &Channel{ID: s.newID(), server: s, kind: kind, guildID: guildID, permissions: AllPermissions}
	s.channels[c.ID] = c
	return c
}

func (c *Channel) addThread() *Channel {
	thread := c.server.addChannel(threadTypes[c.kind], c.guildID)
	thread.parent, thread.foreign = c, c.foreign
	c.threads = append(c.threads, thread)
	return thread
}

// SetPermissions sets the bot's rights in the channel or, for a thread, in its parent.
func (c *Channel) SetPermissions(p Permissions) {
	c.server.update(func() { c.root().permissions = p })
}

// Archive closes a thread to commands and edits, until a new message reopens it.
func (c *Channel) Archive() { c.server.update(func() { c.archived = true }) }

// Lock archives a thread and closes it to new messages too.
func (c *Channel) Lock() { c.server.update(func() { c.archived, c.locked = true, true }) }

// Reopen undoes Archive and Lock.
func (c *Channel) Reopen() { c.server.update(func() { c.archived, c.locked = false, false }) }

// Delete removes the channel.
func (c *Channel) Delete() { c.server.update(func() { c.deleted = true }) }

// Messages returns the public messages that the channel shows now, oldest first.
func (c *Channel) Messages() []Message {
	return slices.DeleteFunc(c.History(), func(m Message) bool { return m.Deleted || m.Ephemeral })
}

// Whispers returns the ephemeral messages that a user sees now, oldest first.
func (c *Channel) Whispers(u *User) []Message {
	return slices.DeleteFunc(c.History(), func(m Message) bool { return m.Deleted || !m.Ephemeral || m.requester != u })
}

// History returns the last state of every message that the channel ever had, oldest first.
func (c *Channel) History() []Message {
	return read(c.server, func() []Message {
		all := make([]Message, len(c.messages))
		for i, m := range c.messages {
			all[i] = *m
		}
		return all
	})
}

// WaitMessage waits until one of Messages matches, and returns the newest that does.
func (c *Channel) WaitMessage(what string, match func(Message) bool) Message {
	c.server.reporter.Helper()
	var found Message
	c.server.Wait(what, func() bool {
		for _, m := range slices.Backward(c.Messages()) {
			if match(m) {
				found = m
				return true
			}
		}
		return false
	})
	return found
}

// DeleteMessage removes a message, as a moderator would.
func (c *Channel) DeleteMessage(id string) {
	c.server.update(func() {
		if m := c.find(id); m != nil {
			m.Deleted = true
		}
	})
}

func (c *Channel) root() *Channel {
	if c.parent != nil {
		return c.parent
	}
	return c
}

func (c *Channel) allows(p Permissions) bool { return c.root().permissions&p == p }

// find returns a message, deleted or not.
func (c *Channel) find(id string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id {
			return m
		}
	}
	return nil
}

// checkAccess applies to the channel routes; an interaction's webhook needs no access.
func (c *Channel) checkAccess() *refusal {
	switch {
	case c == nil || c.deleted:
		return unknownChannel
	case c.foreign:
		return notInChannel
	case !c.allows(ViewChannel), c.kind == voiceChannel && !c.allows(Connect):
		return refuse(http.StatusForbidden, 50001, "Missing Access")
	}
	return nil
}

func (c *Channel) checkSend() *refusal {
	switch {
	case c.kind == dmChannel && !c.allows(SendMessages):
		return refuse(http.StatusForbidden, 50007, "Cannot send messages to this user")
	case c.parent != nil && !c.allows(SendInThreads), c.parent == nil && !c.allows(SendMessages):
		return missingPermissions
	}
	return nil
}

type wireChannel struct {
	ID       string      `json:"id"`
	Type     channelType `json:"type"`
	ParentID string      `json:"parent_id,omitempty"`
}

func (c *Channel) wire() wireChannel {
	w := wireChannel{ID: c.ID, Type: c.kind}
	switch {
	case c.parent != nil:
		w.ParentID = c.parent.ID
	case c.guildID != "":
		w.ParentID = c.server.categoryID
	}
	return w
}
