package web

import (
	"context"
	"errors"

	"gomokubot/bot/internal/chat"
)

// pressBody is the use of a button, a menu or a point of the picture.
type pressBody struct {
	sender
	Message string `json:"message"`
	Control string `json:"control"`
	Choice  string `json:"choice"`
}

func (c *Chat) press(ctx context.Context, v visitor, body pressBody) (struct{}, error) {
	// A message that has just been deleted is for the bot to explain.
	if c.room.find(body.Message).hiddenFrom(v.ID) {
		return struct{}{}, errors.New("that message is another member's")
	}
	request := v.request(chat.Request{Message: body.Message, Control: body.Control, Choice: body.Choice})
	c.core.Handle(ctx, request, &reply{room: c.room, member: v.ID, pressed: body.Message})
	return struct{}{}, nil
}
