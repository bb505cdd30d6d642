package discord

import (
	"net/http"
	"slices"
	"strings"
)

// User is a member of every guild.
type User struct {
	ID, Name string

	server    *Server
	bot       bool
	admin     bool
	installed bool
	locale    string
	// displayName and nickname are empty unless they are set.
	displayName, nickname string
	dm                    *Channel
}

// NewUser makes a person.
func (s *Server) NewUser(name string) *User { return s.newUser(name, false) }

// NewBot makes another application's user.
func (s *Server) NewBot(name string) *User { return s.newUser(name, true) }

func (s *Server) newUser(name string, bot bool) *User {
	u := &User{Name: name, server: s, bot: bot}
	s.update(func() {
		u.ID = s.newID()
		s.users[u.ID] = u
	})
	return u
}

// SetAdmin gives or takes Manage Server, in every guild. A user without it can
// still run an admin's command, as where a server has overridden the default.
func (u *User) SetAdmin(admin bool) { u.server.update(func() { u.admin = admin }) }

// SetNames sets the name that the user shows everywhere, and the one that they have in guilds. Either may be empty.
func (u *User) SetNames(displayName, nickname string) {
	u.server.update(func() { u.displayName, u.nickname = displayName, nickname })
}

const defaultLocale = "en-US"

// SetLocale sets the language of the user's app.
func (u *User) SetLocale(locale string) { u.server.update(func() { u.locale = locale }) }

// SetGuildLocale sets the language of every guild.
func (s *Server) SetGuildLocale(locale string) { s.update(func() { s.guildLocale = locale }) }

// DM returns the user's one private chat with the bot, which is the one that the
// bot opens. Without SendMessages, the user has blocked the bot.
func (u *User) DM() *Channel { return read(u.server, u.privateChat) }

func (u *User) privateChat() *Channel {
	if u.dm == nil || u.dm.deleted {
		u.dm = u.server.addChannel(dmChannel, "")
		u.dm.recipient = u
	}
	return u.dm
}

// Mention returns the user as a message's content writes them.
func (u *User) Mention() string { return "<@" + u.ID + ">" }

// Run sends a command, written as in Discord, with users and channels by id or mention:
//
//	alice.Run(channel, "/gomoku start size:9 opponent:"+bob.ID)
//
// It fails the test if Discord's client would not send it.
func (u *User) Run(c *Channel, line string) *Interaction {
	u.server.reporter.Helper()
	return u.invoke(c, line, commandInteraction)
}

// Complete asks for suggestions for the last option of an unfinished command,
// such as "/move point:h", and waits for them.
func (u *User) Complete(c *Channel, line string) []Choice {
	u.server.reporter.Helper()
	i := u.invoke(c, line, autocompleteInteraction)
	i.WaitResponse()
	return read(u.server, func() []Choice { return i.choices })
}

func (u *User) invoke(c *Channel, line string, kind interactionType) *Interaction {
	s := u.server
	s.reporter.Helper()
	i := &Interaction{kind: kind, user: u, channel: c, what: line}
	var err error
	s.update(func() {
		var data interactionData
		if data, err = s.parseCommand(i, line); err == nil {
			s.begin(i, data, nil)
		}
	})
	if err != nil {
		s.reporter.Fatalf("discordtest: %s cannot send %q: %v", u.Name, line, err)
	}
	return i
}

// Press presses the button with a label. The message may since have been edited or deleted.
func (u *User) Press(m Message, label string) *Interaction {
	u.server.reporter.Helper()
	b, ok := m.Button(label)
	if !ok {
		u.server.reporter.Fatalf("discordtest: there is no button %q to press on: %v", label, m)
	}
	return u.PressButton(m, b)
}

// PressButton presses one of a message's Buttons, whose label others may share.
func (u *User) PressButton(m Message, b Button) *Interaction {
	u.server.reporter.Helper()
	if !slices.Contains(m.Buttons, b) || b.Disabled || b.Style == linkStyle {
		u.server.reporter.Fatalf("discordtest: there is no button %q to press on: %v", b.Label, m)
	}
	return u.use(m, b.Label, interactionData{ComponentType: buttonComponent, CustomID: b.CustomID})
}

// PickUser picks somebody from the message's user select.
func (u *User) PickUser(m Message, picked *User) *Interaction {
	u.server.reporter.Helper()
	i := slices.IndexFunc(m.Menus, func(menu Menu) bool { return menu.People && !menu.Disabled })
	if i < 0 {
		u.server.reporter.Fatalf("discordtest: there is no user select on: %v", m)
	}
	data := interactionData{ComponentType: peopleComponent, CustomID: m.Menus[i].CustomID, Values: []string{picked.ID}}
	u.server.update(func() { data.Resolved.addUser(picked, m.Channel) })
	return u.use(m, picked.Name, data)
}

// Pick picks the choice with a label or value from the first menu that has it.
// The message may since have been edited or deleted. See also Interaction.PickStays.
func (u *User) Pick(m Message, choice string) *Interaction {
	u.server.reporter.Helper()
	for _, menu := range m.Menus {
		i := slices.IndexFunc(menu.Choices, func(c Choice) bool { return strings.EqualFold(c.Label, choice) || c.Value == choice })
		if i >= 0 && !menu.Disabled {
			return u.use(m, choice, interactionData{ComponentType: menuComponent, CustomID: menu.CustomID, Values: []string{menu.Choices[i].Value}})
		}
	}
	u.server.reporter.Fatalf("discordtest: there is no choice %q to pick on: %v", choice, m)
	return nil
}

func (u *User) use(m Message, what string, data interactionData) *Interaction {
	s := u.server
	s.reporter.Helper()
	if m.Ephemeral && m.requester != u || m.Channel.foreign && !m.Channel.admits(u) {
		s.reporter.Fatalf("discordtest: %s cannot see: %v", u.Name, m)
	}
	i := &Interaction{kind: componentInteraction, user: u, channel: m.Channel, what: what}
	s.update(func() {
		i.clicked = m.Channel.find(m.ID)
		i.editsBefore = i.clicked.Edits
		s.begin(i, data, m.wire())
	})
	return i
}

type wireUser struct {
	ID         string  `json:"id"`
	Username   string  `json:"username"`
	GlobalName *string `json:"global_name"`
	Bot        bool    `json:"bot,omitempty"`
}

func (u *User) wire() wireUser { return wireUser{u.ID, u.Name, orNull(u.displayName), u.bot} }

// wireNick is what every form of a guild's member has.
type wireNick struct {
	Nick *string `json:"nick"`
}

func (u *User) nick() wireNick { return wireNick{orNull(u.nickname)} }

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (s *Server) getUser(r *request) (any, *refusal) {
	if u := s.users[r.PathValue("user_id")]; u != nil {
		return u.wire(), nil
	}
	return nil, refuse(http.StatusNotFound, 10013, "Unknown User")
}
