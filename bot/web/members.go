package web

import (
	"crypto/rand"
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/typed"
)

// member is one of the people whom a visitor can play as.
type member struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	admin bool
}

var members = []member{{ID: "ann", Name: "Ann", admin: true}, {ID: "bob", Name: "Bob"}}

// findMember returns the zero member for an unknown id.
func findMember(id string) member {
	if i := slices.IndexFunc(members, func(m member) bool { return m.ID == id }); i >= 0 {
		return members[i]
	}
	return member{}
}

// visitor is a member, in the language of the page that acts for them.
type visitor struct {
	member
	printer text.Printer
}

// request fills in who is asking, and where.
func (c *Chat) request(v visitor, r chat.Request) chat.Request {
	r.ID, r.Platform, r.Server, r.Channel = rand.Text(), Name, Name, Name
	r.User, r.Admin, r.Can = v.ID, v.admin, c.room.currentLook().capabilities()
	r.Language, r.ServerLanguage = v.printer.Language(), v.printer.Language()
	return r
}

func (v visitor) reader() typed.Reader {
	users := map[string]string{}
	for _, m := range members {
		users[m.ID] = m.ID
	}
	return typed.Reader{Printer: v.printer, Users: users, Channels: map[string]string{"here": Name}}
}
