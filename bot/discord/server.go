package discord

import (
	"cmp"
	"slices"
	"time"
)

// server is what the bot reads of a GUILD_CREATE.
type server struct {
	ID            string    `json:"id"`
	Unavailable   *bool     `json:"unavailable"`
	Joined        time.Time `json:"joined_at"`
	Locale        string    `json:"preferred_locale"`
	SystemChannel string    `json:"system_channel_id"`
	// Roles includes @everyone, which has the server's id.
	Roles []struct {
		ID          string `json:"id"`
		Permissions int64  `json:"permissions,string"`
	} `json:"roles"`
	// Members includes the bot.
	Members []struct {
		User  reference `json:"user"`
		Roles []string  `json:"roles"`
	} `json:"members"`
	Channels []serverChannel `json:"channels"`
}

type serverChannel struct {
	channel
	Position   int         `json:"position"`
	Overwrites []overwrite `json:"permission_overwrites"`
}

// overwrite changes the permissions of a role or a member in one channel.
type overwrite struct {
	ID    string `json:"id"`
	Allow int64  `json:"allow,string"`
	Deny  int64  `json:"deny,string"`
}

// openChannels lists the text channels in which a member may post: the one for welcomes first, then from the top down.
func (s *server) openChannels(member string) (ids []string) {
	var roles []string
	for _, m := range s.Members {
		if m.User.ID == member {
			roles = m.Roles
		}
	}
	for _, c := range slices.SortedFunc(slices.Values(s.Channels), func(a, b serverChannel) int { return cmp.Compare(a.Position, b.Position) }) {
		switch {
		case c.Type != textChannel || !s.allows(mayView|maySend, member, roles, c):
		case c.ID == s.SystemChannel:
			ids = slices.Insert(ids, 0, c.ID)
		default:
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// allows reports whether a member with some roles has all of some permissions in a channel.
func (s *server) allows(wanted int64, member string, roles []string, c serverChannel) bool {
	var held int64
	for _, role := range s.Roles {
		if role.ID == s.ID || slices.Contains(roles, role.ID) {
			held |= role.Permissions
		}
	}
	if held&mayAdminister != 0 {
		return true
	}
	// Each step overrides those before it. Within a step, allowing wins.
	for _, step := range [][]string{{s.ID}, roles, {member}} {
		var allow, deny int64
		for _, o := range c.Overwrites {
			if slices.Contains(step, o.ID) {
				allow, deny = allow|o.Allow, deny|o.Deny
			}
		}
		held = held&^deny | allow
	}
	return held&wanted == wanted
}
