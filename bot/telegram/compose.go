package telegram

import (
	"cmp"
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
}

// compose puts names, links and times into a message's text.
func (p *Platform) compose(ctx context.Context, to place, message chat.Message) (out page) {
	ctx, cancel := context.WithTimeout(ctx, lookUpLimit)
	defer cancel()
	c := composer{p, to, message, text.For(message.Language).On(Name)}
	for _, span := range message.Text {
		out = append(out, c.run(ctx, span))
	}
	return out
}

func (c composer) run(ctx context.Context, span chat.Span) run {
	switch span.Format {
	case chat.Bold:
		return run{text: span.Value, tag: "b"}
	case chat.Code:
		return run{text: span.Value, tag: "code"}
	case chat.Block:
		return run{text: span.Value, tag: "pre"}
	case chat.Mention:
		return c.mention(ctx, span.Value)
	case chat.CommandName:
		return run{text: "/" + flat(span.Value)}
	case chat.ChannelName:
		return c.channel(span.Value)
	case chat.Time, chat.Date:
		return c.moment(span)
	case chat.Link:
		id, _ := parseMessageID(span.Value[strings.LastIndex(span.Value, "/")+1:])
		return linkTo(id, c.printer.String("telegram.board", nil))
	default:
		return run{text: span.Value}
	}
}

// mention links only the user who is to be pinged, because every such link notifies.
func (c composer) mention(ctx context.Context, user string) run {
	id, _ := strconv.ParseInt(user, 10, 64)
	name := cmp.Or(c.people.name(ctx, c.subjectChat(), id), c.printer.String("telegram.someone", nil))
	if user != c.message.Ping {
		return run{text: name}
	}
	return run{name, "a", fmt.Sprintf(` href="tg://user?id=%d"`, id)}
}

// subjectChat returns the chat whose members the message names. A private reminder is about the group that it links to.
func (c composer) subjectChat() int64 {
	if i := slices.IndexFunc(c.message.Text, func(s chat.Span) bool { return s.Format == chat.Link }); i >= 0 {
		server, _, _ := strings.Cut(c.message.Text[i].Value, "/")
		if group, err := c.places.current(server); err == nil {
			return group.chat
		}
	}
	return c.to.chat
}

func (c composer) channel(channel string) run {
	there, _ := c.places.current(channel) // if that fails, it gets no link
	if there == c.to {
		return run{text: c.printer.String("telegram.chat", nil)}
	}
	return linkTo(messageID{there.chat, there.topic}, c.printer.String("telegram.topic", nil))
}

// moment is in UTC for alerts and older apps. The others show it in the reader's own zone.
func (c composer) moment(span chat.Span) run {
	seconds, _ := strconv.ParseInt(span.Value, 10, 64)
	when, layout, format := time.Unix(seconds, 0).UTC(), "2006-01-02 15:04 UTC", "Dt"
	if span.Format == chat.Date {
		layout, format = time.DateOnly, "D"
	} else if when.Sub(c.clock.Now()).Abs() <= time.Hour { // "in 5 minutes" says more than the time of day
		layout, format = time.DateTime+" UTC", "r"
	}
	return run{when.Format(layout), "tg-time", fmt.Sprintf(` unix="%d" format="%s"`, seconds, format)}
}

func linkTo(id messageID, words string) run {
	if address, ok := id.link(); ok {
		return run{words, "a", ` href="` + address + `"`}
	}
	return run{text: words}
}
