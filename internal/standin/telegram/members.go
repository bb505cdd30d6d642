package telegram

import "time"

// recently is for how long a bot that is no admin can look up a member from whom it has heard.
// Telegram names no figure.
const recently = time.Hour

// HideMembers lets only admins look a supergroup's members up.
func (c *Chat) HideMembers() { c.server.update(func() { c.room.hidesMembers = true }) }

func (s *Server) getChatMember(c call) (any, *refusal) {
	r, refused := s.reach(c)
	if refused != nil {
		return nil, refused
	}
	guaranteed := r.kind != "supergroup" || r.admins[s.Bot.ID] || c.number("user_id") == s.Bot.ID
	switch user := s.users[c.number("user_id")]; {
	case user == nil || r.kind == "private" && r.id != user.ID:
		return nil, badRequest("member not found")
	case !guaranteed && r.hidesMembers:
		return nil, badRequest("CHAT_ADMIN_REQUIRED")
	case !guaranteed && s.now().Sub(user.heard) > recently:
		return nil, badRequest("USER_ID_INVALID")
	default:
		return r.member(user), nil
	}
}

func (s *Server) getChatAdministrators(c call) (any, *refusal) {
	r, refused := s.reach(c)
	if refused != nil {
		return nil, refused
	}
	if r.kind == "private" {
		return nil, violation("there are no administrators in the private chat")
	}
	admins := []object{}
	for id := range r.admins {
		admins = append(admins, r.member(s.users[id]))
	}
	return admins, nil
}

func (r *room) member(u *User) object {
	if r.admins[u.ID] {
		return object{"status": "creator", "user": u.wire(), "is_anonymous": false}
	}
	return object{"status": "member", "user": u.wire()}
}

// getChat knows a user only once they have started the bot.
func (s *Server) getChat(c call) (any, *refusal) {
	r := s.chats[c.number("chat_id")]
	if r == nil || r.closed != "" {
		return nil, badRequest("chat not found")
	}
	chat := r.wire()
	if user := s.users[r.id]; user != nil {
		chat["first_name"], chat["username"] = user.Name, user.Username
	}
	if r.channel != 0 {
		chat["linked_chat_id"] = r.channel
	}
	return chat, nil
}
