package discord

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// guildsIntent asks for the events about the guilds that the bot is in.
const guildsIntent = 1 << 0

// guild is one that AddBot made. The gateway tells of no others.
type guild struct {
	id       string
	joined   time.Time
	channels []*Channel
	system   *Channel
}

// Invite describes a guild that adds the bot.
type Invite struct {
	// Channels holds the bot's rights in each text channel, from the top of the list down.
	Channels []Permissions
	// System is the system channel, counted from 1, or 0 if there is none.
	System int
	// Ago is how long ago the event says that the bot joined.
	Ago time.Duration
}

// AddBot makes a guild, adds the bot to it, and returns its text channels. A voice channel stands above them.
func (s *Server) AddBot(invite Invite) (made []*Channel) {
	s.update(func() {
		g := &guild{id: s.newID(), joined: time.Now().Add(-invite.Ago)}
		s.guilds = append(s.guilds, g)
		g.channels = []*Channel{s.addChannel(voiceChannel, g.id)}
		for _, permissions := range invite.Channels {
			c := s.addChannel(textChannel, g.id)
			c.permissions = permissions
			made = append(made, c)
		}
		g.channels = append(g.channels, made...)
		if invite.System > 0 {
			g.system = made[invite.System-1]
		}
		s.tellOfGuild(g.id, "GUILD_CREATE", s.wireGuild(g, nil))
	})
	return made
}

// Outage makes the channel's guild, which AddBot made, unavailable for a moment.
func (c *Channel) Outage() {
	s := c.server
	s.update(func() {
		g := s.guilds[slices.IndexFunc(s.guilds, func(g *guild) bool { return g.id == c.guildID })]
		s.tellOfGuild(g.id, "GUILD_DELETE", wireGuild{ID: g.id, Unavailable: new(true)})
		s.tellOfGuild(g.id, "GUILD_CREATE", s.wireGuild(g, new(false)))
	})
}

func (s *Server) tellOfGuild(id, event string, data wireGuild) {
	if n := s.gateway.sessionOfGuild(id); n != nil && n.intents&guildsIntent != 0 {
		n.dispatch(event, data)
	}
}

// welcome sends a new session its READY, which lists its guilds, and then each of those.
func (s *Server) welcome(n *session) {
	own := slices.DeleteFunc(slices.Clone(s.guilds), func(g *guild) bool { return s.gateway.sessionOfGuild(g.id) != n })
	listed := []wireGuild{}
	for _, g := range own {
		listed = append(listed, wireGuild{ID: g.id, Unavailable: new(true)})
	}
	n.dispatch("READY", ready{10, s.Bot.wire(), n.id, "ws://" + s.host + resumePath, listed})
	for _, g := range own {
		s.tellOfGuild(g.id, "GUILD_CREATE", s.wireGuild(g, new(false)))
	}
}

type wireGuild struct {
	ID          string             `json:"id"`
	Unavailable *bool              `json:"unavailable,omitempty"`
	Joined      time.Time          `json:"joined_at,omitzero"`
	Locale      string             `json:"preferred_locale,omitempty"`
	System      string             `json:"system_channel_id,omitempty"`
	Roles       []wireRole         `json:"roles,omitempty"`
	Members     []wireGuildMember  `json:"members,omitempty"`
	Channels    []wireGuildChannel `json:"channels,omitempty"`
}

type wireRole struct {
	ID          string      `json:"id"`
	Permissions Permissions `json:"permissions,string"`
}

type wireGuildMember struct {
	User  wireUser `json:"user"`
	Roles []string `json:"roles"`
}

type wireGuildChannel struct {
	wireChannel
	Position   int             `json:"position"`
	Overwrites []wireOverwrite `json:"permission_overwrites"`
}

// wireOverwrite changes a role's rights in a channel.
type wireOverwrite struct {
	ID    string      `json:"id"`
	Type  int         `json:"type"`
	Allow Permissions `json:"allow,string"`
	Deny  Permissions `json:"deny,string"`
}

// wireGuild gives the bot its rights by a role, which each channel then cuts down. The channels come in no useful order.
func (s *Server) wireGuild(g *guild, unavailable *bool) wireGuild {
	id, _ := strconv.ParseUint(g.id, 10, 64)
	role := strconv.FormatUint(id+1, 10)
	w := wireGuild{
		ID: g.id, Unavailable: unavailable, Joined: g.joined, Locale: cmp.Or(s.guildLocale, defaultLocale),
		Roles:   []wireRole{{ID: g.id}, {role, AllPermissions}},
		Members: []wireGuildMember{{s.Bot.wire(), []string{role}}},
	}
	if g.system != nil {
		w.System = g.system.ID
	}
	for position, c := range slices.Backward(g.channels) {
		w.Channels = append(w.Channels, wireGuildChannel{c.wire(), position, []wireOverwrite{{ID: role, Deny: AllPermissions &^ c.permissions}}})
	}
	return w
}
