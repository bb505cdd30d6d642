package featuretest

import (
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
)

// Alone returns a user in their private chat with the bot, to which links lead. The channel is "dm-" and their name.
func (w *World) Alone(name string) Member {
	can := chat.Capabilities{Invite: true, Attach: true, PostUnasked: true, Whisper: true, Ping: true, PadSize: 8}
	return Member{chat.Request{Platform: Platform, Channel: "dm-" + name, User: name, Can: can}, w}
}

// Code returns that of the challenge link on a message, or the empty string.
func (s Shown) Code() string {
	if i := slices.IndexFunc(s.Text, func(span chat.Span) bool { return span.Format == chat.Invitation }); i >= 0 {
		return s.Text[i].Value
	}
	return ""
}

// Follow opens a challenge link.
func (m Member) Follow(code string) Answers {
	m.Invitation = code
	return m.Say("start")
}

// Reply sends a command as a reply to a message with buttons.
func (m Member) Reply(to Shown, line string) Answers {
	m.RepliedTo = append(slices.Concat(to.Pad...), to.Buttons...)[0].Data
	return m.Say(line)
}

// Sees returns the latest post or edit in the member's channel that has all the words, and fails the test if there is none.
func (m Member) Sees(words ...string) Shown {
	m.world.Helper()
	here := slices.DeleteFunc(m.world.History(), func(s Shown) bool { return s.Channel != m.Channel })
	slices.Reverse(here)
	return Answers{here, m.world.T}.Public(words...)
}

// ByLink starts a game with the host as black, and plays the moves. It must be the only game of each.
func (w *World) ByLink(host, guest Member, options, moves string) {
	w.Helper()
	guest.Follow(host.Say("invite color:black " + options).Public().Code()).Public()
	for i, point := range strings.Fields(moves) {
		[]Member{host, guest}[i%2].Say("move point:" + point).Public(point)
	}
}

// Handle sends the member's Request as it is. Unlike the other ways, it may be used by several goroutines at once.
func (m Member) Handle() Answers {
	answer := &reply{chat: m.world.Chat, channel: m.Channel}
	m.world.Bot.Handle(m.world.Context(), m.Request, answer)
	return Answers{answer.shown, m.world.T}
}
