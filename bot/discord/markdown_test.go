package discord

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestMarkdown(t *testing.T) {
	t.Parallel()
	span := func(format chat.Format, value string) chat.Span { return chat.Span{Format: format, Value: value} }
	for want, text := range map[string]chat.Text{
		"\\*a\\* \\_\\~\\`\\|\\\\ \\<@1\\>":    {span(chat.Plain, "*a* _~`|\\ <@1>")},
		"\\# a\n\\- b\n1\\. c 2. d":            {span(chat.Plain, "# a\n- b\n1. c 2. d")},
		`\[a\](https\://example.com)`:          {span(chat.Plain, "[a](https://example.com)")},
		`**a\*\* b**`:                          {span(chat.Bold, "a**\nb"), span(chat.Bold, "")},
		"`ˋa* b`":                              {span(chat.Code, "`a*\nb"), span(chat.Code, "")},
		"a\n```\n*b\nˋˋˋ\n```":                 {span(chat.Plain, "a"), span(chat.Block, "*b\n```\n")},
		"<@42>":                                {span(chat.Mention, "42")},
		"<#42>":                                {span(chat.ChannelName, "42")},
		"<t:99:f> (<t:99:R>)":                  {span(chat.Time, "99")},
		"<t:99:D>":                             {span(chat.Date, "99")},
		"https://discord.com/channels/1/2/3":   {span(chat.Link, "1/2/3")},
		"https://discord.com/channels/@me/2/3": {span(chat.Link, "/2/3")},
		"</gomoku start:7>/new":                {span(chat.CommandName, "start"), span(chat.CommandName, "new")},
	} {
		equal(t, "markdown", markdown(text, commandLinks{"start": "</gomoku start:7>"}), want)
	}
}

func TestPlainTextReadsAsTyped(t *testing.T) {
	t.Parallel()
	pieces := strings.Split("\\,*,**,_,`,```,|,>,<,#,-,[,],://,1,. ,\n,a,</b:1>", ",")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var typed strings.Builder
		for range 8 {
			typed.WriteString(pieces[random.IntN(len(pieces))])
		}
		shown := discordtest.Message{Content: escape(typed.String())}
		equal(t, shown.Content, shown.Text(), typed.String())
	}
}
