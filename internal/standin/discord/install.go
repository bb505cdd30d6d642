package discord

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
)

// Discord's numbers for the ways in which an application is installed.
const guildInstall, userInstall = 0, 1

// mostFollowUps is how many an interaction has where the application is only a user's.
const mostFollowUps = 5

var (
	notInChannel     = broken(http.StatusForbidden, 50001, "Missing Access: the application is only a user's here, and may call no channel route")
	tooManyFollowUps = broken(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages")
)

// AllowInstalls sets the ways in which the application can be installed. At first only guilds can.
func (s *Server) AllowInstalls(byGuilds, byUsers bool) {
	s.update(func() { s.installs = [2]bool{guildInstall: byGuilds, userInstall: byUsers} })
}

// Install adds the application to the user's account, which gives them its commands everywhere.
func (u *User) Install() {
	s := u.server
	s.reporter.Helper()
	if !read(s, func() bool { return s.installs[userInstall] }) {
		s.reporter.Fatalf("discordtest: %s cannot install the application: User Install is off", u.Name)
	}
	s.update(func() { u.installed = true })
}

// NewFriendsDM makes a DM between two users, or a group DM of more. The bot is not in it.
func (s *Server) NewFriendsDM(friends ...*User) (c *Channel) {
	kind := dmChannel
	if len(friends) > 2 {
		kind = groupDMChannel
	}
	s.update(func() {
		c = s.addChannel(kind, "")
		c.foreign, c.friends = true, friends
	})
	return c
}

// NewForeignChannel makes a text channel in a guild that has not added the bot.
func (s *Server) NewForeignChannel() (c *Channel) {
	s.update(func() {
		c = s.addChannel(textChannel, s.newID())
		c.foreign = true
	})
	return c
}

// DenyExternalApps takes Use External Apps from a user in a NewForeignChannel. Every new message that answers them is then ephemeral.
func (c *Channel) DenyExternalApps(u *User) {
	c.server.update(func() { c.denied = append(c.denied, u) })
}

// Offered lists the names of the commands, of every type, that a user has in a channel.
func (u *User) Offered(c *Channel) []string {
	return read(u.server, func() (names []string) {
		for _, command := range u.server.commands {
			if command.checkOffered(u, c) == nil {
				names = append(names, command.Name)
			}
		}
		return names
	})
}

func (c command) checkOffered(u *User, in *Channel) error {
	byGuild := !in.foreign && (c.IntegrationTypes == nil || slices.Contains(c.IntegrationTypes, guildInstall))
	byUser := u.installed && slices.Contains(c.IntegrationTypes, userInstall)
	switch {
	case !byGuild && !byUser:
		return errors.New("neither the guild nor the user has installed the command")
	case c.Contexts != nil && !slices.Contains(c.Contexts, in.context()):
		return errors.New("the command is not offered in this kind of channel")
	case in.archived || in.deleted:
		return errors.New("the channel is archived or deleted")
	case !in.admits(u):
		return errors.New("the private chat is another user's")
	}
	return nil
}

func (c *Channel) admits(u *User) bool {
	return (c.recipient == nil || c.recipient == u) && (c.friends == nil || slices.Contains(c.friends, u))
}

// RunOn uses a command on another user's context menu, by its name in the user's language.
func (u *User) RunOn(c *Channel, name string, target *User) *Interaction {
	s := u.server
	s.reporter.Helper()
	i := &Interaction{kind: commandInteraction, user: u, channel: c, what: name}
	err := errors.New("no such command is registered")
	s.update(func() {
		at := slices.IndexFunc(s.commands, func(c command) bool { return c.Type == userCommand && cmp.Or(c.Names[u.locale], c.Name) == name })
		if at < 0 {
			return
		}
		found := s.commands[at]
		if err = found.checkOffered(u, c); err == nil {
			data := interactionData{ID: found.ID, Name: found.Name, Type: userCommand, TargetID: target.ID}
			data.Resolved.addUser(target, c)
			s.begin(i, data, nil)
		}
	})
	if err != nil {
		s.reporter.Fatalf("discordtest: %s cannot use %q: %v", u.Name, name, err)
	}
	return i
}

// checkContextMenu checks a command of a user's context menu, whose name may have capitals and spaces.
func (c command) checkContextMenu() *refusal {
	if c.Description != "" || len(c.Descriptions) > 0 || len(c.Options) > 0 {
		return invalid("%s is on a context menu, and so has no description and no options", c.Name)
	}
	return localized(c.Name, c.Names, func(name string) *refusal { return length("the name of "+c.Name, name, 1, 32) })
}

// installer returns the user whose install an interaction comes through: for a click, that of the message.
func (i *Interaction) installer() *User {
	switch {
	case i.clicked != nil && i.clicked.installer != nil:
		return i.clicked.installer
	case i.user.installed:
		return i.user
	default:
		return nil
	}
}

// owners returns an interaction's authorizing_integration_owners.
func (i *Interaction) owners() map[string]string {
	owners := map[string]string{}
	if !i.channel.foreign {
		owners[strconv.Itoa(guildInstall)] = cmp.Or(i.channel.guildID, "0")
	}
	if u := i.installer(); u != nil {
		owners[strconv.Itoa(userInstall)] = u.ID
	}
	return owners
}

// forcedFlags returns those that Discord adds to every new message that answers the interaction.
func (i *Interaction) forcedFlags() int {
	if i.channel.foreign && slices.Contains(i.channel.denied, i.user) {
		return flagEphemeral
	}
	return 0
}

// create adds a message that answers the interaction.
func (i *Interaction) create(p *payload, uploads []upload) (*Message, *refusal) {
	p.Flags |= i.forcedFlags()
	m, refused := i.server.create(i.channel, i.user, p, uploads)
	if refused == nil {
		m.installer = i.installer()
	}
	return m, refused
}

// installTypes returns the application's integration_types_config.
func (s *Server) installTypes() map[string]struct{} {
	types := map[string]struct{}{}
	for kind, allowed := range s.installs {
		if allowed {
			types[strconv.Itoa(kind)] = struct{}{}
		}
	}
	return types
}
