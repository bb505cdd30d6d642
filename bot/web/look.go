package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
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

// chooseLook changes the look, and asks for each board that waits for a move, so that its pad has the new size.
func (c *Chat) chooseLook(ctx context.Context, v visitor, body lookBody) (struct{}, error) {
	if body.Look != likeDiscord && body.Look != likeTelegram {
		return struct{}{}, errors.New("the look must be discord or telegram")
	}
	if err := c.core.PutNote(Name, lookNote, string(body.Look)); err != nil {
		return struct{}{}, fmt.Errorf("saving the look: %w", err)
	}
	for _, e := range c.room.setLook(body.Look) {
		if player := findMember(cmp.Or(e.owner, e.Turn)); player.ID != "" && e.Pad != nil && e.control().Subject.Kind == subject.Match {
			request := c.request(visitor{player, v.printer}, chat.Request{Command: "board"})
			c.core.Handle(ctx, request, &reply{room: c.room, member: player.ID})
		}
	}
	return struct{}{}, nil
}
