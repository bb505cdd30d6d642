package telegram

import (
	"slices"
	"strings"
	"time"
)

// answerWindow is how long a press or an ephemeral message entitles a bot that is no admin to an ephemeral answer.
const answerWindow = 15 * time.Second

// Ephemerals is how a server treats ephemeral messages.
type Ephemerals uint8

const (
	// Delivered follows Bot API 10.3. Its rules, and the words of its refusals, are second-hand.
	Delivered Ephemerals = iota
	// Refused refuses them all, and commands that would be ephemeral.
	Refused
	// Ignored is a server of Bot API 10.1, which overlooks what it does not know and so shows the message to everyone.
	Ignored
)

// SetEphemerals holds for the calls that follow.
func (s *Server) SetEphemerals(e Ephemerals) { s.update(func() { s.ephemerals = e }) }

// SeenBy returns the chat as one member has it: with the bot's ephemeral messages to them.
func (c *Chat) SeenBy(u *User) *Chat {
	view := *c
	view.viewer = u
	return &view
}

// receiver returns whom alone a new message is for, or nil if it is for everyone.
func (s *Server) receiver(c call, r *room) (*User, *refusal) {
	var to struct {
		User  int64  `json:"receiver_user_id"`
		Press string `json:"callback_query_id"`
	}
	var quote struct {
		ID int `json:"ephemeral_message_id"`
	}
	if c.decode("ephemeral_message_parameters", &to) != nil || c.decode("reply_parameters", &quote) != nil {
		return nil, violation("can't parse the ephemeral message's parameters")
	}
	user, press, quoted := s.users[to.User], s.presses[to.Press], r.at(quote.ID)
	recent := func(t time.Time) bool { return s.now().Sub(t) <= answerWindow }
	switch _, given := c.fields["ephemeral_message_parameters"]; {
	case !given && quote.ID != 0:
		return nil, violation("a reply to an ephemeral message must be ephemeral")
	case !given, s.ephemerals == Ignored:
		return nil, nil
	case r.kind == "private", user == nil, user.isBot:
		return nil, violation("an ephemeral message is for a person in a group")
	case to.Press != "" && (press == nil || press.by != user), quote.ID != 0 && (quoted == nil || quoted.From != user || quoted.For == nil):
		return nil, violation("the ephemeral message answers nothing that its receiver did")
	case s.ephemerals == Refused:
		return nil, badRequest("EPHEMERAL_MESSAGES_DISABLED")
	case quoted != nil && !recent(quoted.sent):
		return nil, badRequest("message to be replied not found")
	case press != nil && !recent(press.at):
		return nil, badRequest("query is too old and response timeout expired or query ID is invalid")
	case press == nil && quoted == nil && !r.admins[s.Bot.ID]:
		return nil, badRequest("BOT_NOT_ADMIN")
	default:
		return user, nil
	}
}

// named returns the message that a call to edit or delete names. Neither family of methods reaches the other's messages.
func (r *room) named(c call) *Message {
	if !c.isEphemeral() {
		return r.find(int(c.number("message_id")))
	}
	if m := r.at(int(c.number("ephemeral_message_id"))); m != nil && m.For != nil && m.For.ID == c.number("receiver_user_id") {
		return m
	}
	return nil
}

func (c call) isEphemeral() bool { return strings.Contains(c.method, "Ephemeral") }

// isEphemeral reports whether an app shows a member's message to the bot alone: a command
// that is registered so, or a reply to an ephemeral message.
func (s *Server) isEphemeral(m *Message, r *room) bool {
	if quoted := r.at(m.ReplyTo); quoted != nil && quoted.For != nil {
		return true
	}
	scope := "all_group_chats"
	if r.admins[m.From.ID] {
		scope = "all_chat_administrators"
	}
	parts := command.FindStringSubmatch(m.Text)
	return r.kind != "private" && parts != nil && (parts[2] == "" || strings.EqualFold(parts[2], s.Bot.Username)) &&
		slices.ContainsFunc(s.menus[menuKey{scope, ""}], func(c Command) bool { return c.Command == parts[1] && c.Ephemeral })
}

// addEphemerals extends the list of Bot API 10.1 by what go-telegram/bot has for ephemeral messages.
func (s *spec) addEphemerals() {
	optional := func(name, kind string) field { return field{Name: name, Types: []string{kind}} }
	extend := func(in map[string]entry, name string, fields ...field) {
		in[name] = entry{Fields: slices.Concat(in[name].Fields, fields)}
	}
	id, receiver := optional("ephemeral_message_id", "Integer"), optional("receiver_user_id", "Integer")
	extend(s.Types, "EphemeralMessageParameters", receiver, optional("callback_query_id", "String"))
	extend(s.Types, "BotCommand", optional("is_ephemeral", "Boolean"))
	extend(s.Types, "Message", id, optional("receiver_user", "User"))
	extend(s.Types, "ReplyParameters", id)
	for i := range s.Types["ReplyParameters"].Fields {
		s.Types["ReplyParameters"].Fields[i].Required = false
	}
	for _, method := range []string{"sendMessage", "sendPhoto", "sendAnimation", "sendDocument"} {
		extend(s.Methods, method, optional("ephemeral_message_parameters", "EphemeralMessageParameters"))
	}
	id.Required, receiver.Required = true, true
	for _, method := range []string{"editMessageText", "editMessageCaption", "editMessageMedia", "deleteMessage"} {
		fields := slices.DeleteFunc(slices.Clone(s.Methods[method].Fields), func(f field) bool { return strings.HasSuffix(f.Name, "message_id") })
		extend(s.Methods, strings.Replace(method, "Message", "EphemeralMessage", 1), append(fields, id, receiver)...)
	}
}
