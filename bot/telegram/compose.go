package telegram

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// composer writes one message's spans for one place.
type composer struct {
	*Platform
	to      place
	message chat.Message
	printer text.Printer
	name    func(user int64) string
}

// compose puts names, links and times into a message's text.
func (p *Platform) compose(ctx context.Context, to place, message chat.Message) richText {
	p.people.lookUpAll(ctx, p.subjectChat(to, message), mentionedIn(message))
	return p.composeWith(p.people.name, to, message)
}

// composeWith is compose with the names that are at hand.
func (p *Platform) composeWith(name func(user int64) string, to place, message chat.Message) (out richText) {
	c := composer{p, to, message, text.For(message.Language).On(Name), name}
	for _, span := range message.Text {
		if span.Format == chat.Time {
			out = append(out, deadline(c.printer, timeOf(span), p.clock.Now())...)
		} else {
			out = append(out, c.run(span))
		}
	}
	return out
}

func mentionedIn(message chat.Message) (users []int64) {
	for _, span := range message.Text {
		if id, err := strconv.ParseInt(span.Value, 10, 64); span.Format == chat.Mention && err == nil {
			users = append(users, id)
		}
	}
	return users
}

func timeOf(span chat.Span) time.Time {
	seconds, _ := strconv.ParseInt(span.Value, 10, 64)
	return time.Unix(seconds, 0).UTC()
}

func (c composer) run(span chat.Span) run {
	switch span.Format {
	case chat.Bold:
		return run{text: span.Value, tag: "b"}
	case chat.Code:
		return run{text: span.Value, tag: "code"}
	case chat.Block:
		return run{text: span.Value, tag: "pre"}
	case chat.Mention:
		return c.mention(span.Value)
	case chat.CommandName:
		return run{text: "/" + commandName(span.Value)}
	case chat.ChannelName:
		return c.channel(span.Value)
	case chat.Invitation:
		return run{text: c.startLink(span.Value)}
	case chat.Date:
		return timeRun(timeOf(span), timeOf(span).Format(time.DateOnly), "D")
	case chat.Link:
		id, _ := parseMessageID(span.Value[strings.LastIndex(span.Value, "/")+1:])
		return linkTo(id, c.printer.String("telegram.board", nil))
	default:
		return run{text: span.Value}
	}
}

// mention links only the user who is to be pinged, because every such link notifies.
func (c composer) mention(user string) run {
	id, _ := strconv.ParseInt(user, 10, 64)
	name := c.name(id)
	if name == "" { // the end of the id tells two such players apart
		name = c.printer.String("telegram.someone", text.Args{"Number": fmt.Sprintf("%04d", id%10000)})
	}
	if user != c.message.Ping && user != c.message.PingToo {
		return run{text: name}
	}
	return run{name, "a", fmt.Sprintf(` href="tg://user?id=%d"`, id)}
}

// subjectChat returns the chat whose members the message names. A private reminder is about the group that it links to.
func (p *Platform) subjectChat(to place, message chat.Message) int64 {
	if i := slices.IndexFunc(message.Text, func(s chat.Span) bool { return s.Format == chat.Link }); i >= 0 {
		server, _, _ := strings.Cut(message.Text[i].Value, "/")
		if group, err := p.places.current(server); err == nil {
			return group.chat
		}
	}
	return to.chat
}

func (c composer) channel(channel string) run {
	there, _ := c.places.current(channel) // if that fails, it gets no link
	switch {
	case there == c.to:
		return run{text: c.printer.String("telegram.chat", nil)}
	case there.post != 0:
		return linkTo(messageID{chat: there.chat, number: there.post}, c.printer.String("telegram.comments", nil))
	case there.topic != 0:
		return linkTo(messageID{chat: there.chat, number: there.topic}, c.printer.String("telegram.topic", nil))
	default:
		return run{text: c.printer.String("telegram.main-chat", nil)}
	}
}

func linkTo(id messageID, words string) run {
	if address, ok := id.link(); ok {
		return run{words, "a", ` href="` + address + `"`}
	}
	return run{text: words}
}
