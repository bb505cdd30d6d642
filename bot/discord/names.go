package discord

import "cmp"

// member is what a user has in a server. Discord sends more or less of it in different places.
type member struct {
	Nick string `json:"nick"`
}

// mention is a user whom a message mentions. Discord lists only those that allowed_mentions let through.
type mention struct {
	user
	Member member `json:"member"`
}

// names returns what the users in an interaction are called, by id, as Discord's client shows them.
func (i *interaction) names() map[string]string {
	names := map[string]string{}
	add := func(u user, m member) {
		if name := cmp.Or(m.Nick, u.GlobalName, u.Username); name != "" {
			names[u.ID] = name
		}
	}
	// The later sources know more of a user, and replace the earlier ones.
	add(i.Message.Metadata.User, member{})
	for _, m := range i.Message.Mentions {
		add(m.user, m.Member)
	}
	for id, u := range i.Data.Resolved.Users {
		add(u, i.Data.Resolved.Members[id])
	}
	add(i.User, member{})
	add(i.Member.User, i.Member.member)
	if len(names) == 0 {
		return nil
	}
	return names
}
