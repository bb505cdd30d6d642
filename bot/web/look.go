package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
)

// look is the platform whose controls the page imitates. All tabs share it, as they share each board's pad.
type look string

const (
	likeDiscord  look = "discord"
	likeTelegram look = "telegram"
)

// lookNote is the key under which the look outlasts a restart, as the size of a board's pad does.
const lookNote = "look"

func (l look) capabilities() chat.Capabilities {
	can := chat.Capabilities{SeatPeople: true, Attach: true, PostUnasked: true, Whisper: true, Ping: true, PickPeople: true, PadSize: 5}
	if l == likeTelegram {
		can.PickPeople, can.PadSize = false, 8
	}
	return can
}

type lookBody struct {
	sender
	Look look `json:"look"`
}

// chooseLook changes the look. It sends a Pan for each pad that waits for a move, which has the bot draw it in the new size.
func (c *Chat) chooseLook(ctx context.Context, v visitor, body lookBody) (struct{}, error) {
	if body.Look != likeDiscord && body.Look != likeTelegram {
		return struct{}{}, errors.New("the look must be discord or telegram")
	}
	if err := c.core.PutNote(Name, lookNote, string(body.Look)); err != nil {
		return struct{}{}, fmt.Errorf("saving the look: %w", err)
	}
	for _, e := range c.room.setLook(body.Look) {
		// Panning a vote's shared pad would only open a private one. /vote posts it anew.
		if e.Pad == nil || e.Targets == nil || e.control().Subject.Kind == subject.Vote && e.owner == "" {
			continue
		}
		player := visitor{findMember(cmp.Or(e.owner, e.Turn, v.ID)), v.printer}
		request := chat.Request{Message: e.id, Control: e.control().To(view.Pan, "").Encode()}
		c.core.Handle(ctx, c.request(player, request), &reply{room: c.room, member: player.ID, pressed: e.id})
	}
	return struct{}{}, nil
}
