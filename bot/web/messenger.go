package web

import (
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
)

var (
	_ chat.WhisperEditor = (*Chat)(nil)
	_ chat.Namer         = (*Chat)(nil)
	_ chat.WhisperNamer  = (*reply)(nil)
)

// Post shows a message that answers no request. It cannot fail, so no key is ever repeated.
func (c *Chat) Post(_ context.Context, _, _ string, message chat.Message) (string, error) {
	return c.room.add(entry{Message: message}), nil
}

// Edit replaces a message.
func (c *Chat) Edit(_ context.Context, _, id string, message chat.Message) error {
	return c.room.replace(id, message)
}

// Delete removes a message.
func (c *Chat) Delete(_ context.Context, _, id string) error {
	c.room.remove(id)
	return nil
}

// EditWhisper replaces a whisper.
func (c *Chat) EditWhisper(_ context.Context, id string, message chat.Message) error {
	if c.room.find(id).owner == "" {
		return chat.ErrGone
	}
	return c.room.replace(id, message)
}

// DeleteWhisper removes a whisper.
func (c *Chat) DeleteWhisper(_ context.Context, id string) error {
	if c.room.find(id).owner != "" {
		c.room.remove(id)
	}
	return nil
}

// Direct whispers, since the page has no private chats.
func (c *Chat) Direct(_ context.Context, user, _ string, message chat.Message) error {
	c.room.add(entry{Message: message, owner: user})
	return nil
}

// OpenThread fails: the page is one channel.
func (*Chat) OpenThread(context.Context, string, string) (string, error) {
	return "", chat.ErrRejected
}

// Name returns what a member is called.
func (*Chat) Name(_ context.Context, _ match.Place, user string) string { return findMember(user).Name }

// reply answers one request.
type reply struct {
	room   *room
	member string
	// pressed is the message whose control was used.
	pressed string
	// said is shown with the first answer, so a command is private if its answer is.
	said      *line
	whispered string
}

func (r *reply) Whisper(_ context.Context, message chat.Message) error {
	r.whispered = r.add(message, r.member)
	return nil
}

func (r *reply) LastWhisper() string { return r.whispered }

func (r *reply) Post(_ context.Context, message chat.Message) (string, error) {
	return r.add(message, ""), nil
}

func (r *reply) Update(_ context.Context, message chat.Message) error {
	return r.room.replace(r.pressed, message)
}

func (r *reply) add(message chat.Message, owner string) (id string) {
	id = r.room.add(entry{Message: message, owner: owner, said: r.said})
	r.said = nil
	return id
}
