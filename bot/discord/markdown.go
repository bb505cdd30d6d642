package discord

import (
	"cmp"
	"regexp"
	"strings"

	"gomokubot/bot/internal/chat"
)

var (
	// marks escapes those of markdown and mentions.
	marks = strings.NewReplacer(
		`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, ">", `\>`, "<", `\<`,
		"#", `\#`, "[", `\[`, "]", `\]`, "-", `\-`,
	)
	// listNumber matches what would start a numbered list.
	listNumber = regexp.MustCompile(`(?m)^( *[0-9]+)\. `)
	oneLine    = strings.NewReplacer("\r", " ", "\n", " ")
	// Nothing can be escaped inside code, so a backtick there becomes a letter that looks like one.
	noBackticks = strings.NewReplacer("`", "ˋ")
)

// markdown writes text so that no span's value is read as markup.
func markdown(text chat.Text, links commandLinks) string {
	var b strings.Builder
	for _, span := range text {
		switch span.Format {
		case chat.Bold:
			b.WriteString(enclose("**", escape(oneLine.Replace(span.Value))))
		case chat.Code:
			b.WriteString(enclose("`", noBackticks.Replace(oneLine.Replace(span.Value))))
		case chat.Block:
			if b.Len() > 0 && !strings.HasSuffix(b.String(), "\n") {
				b.WriteByte('\n')
			}
			b.WriteString("```\n" + noBackticks.Replace(strings.TrimSuffix(span.Value, "\n")) + "\n```")
		case chat.Mention:
			b.WriteString("<@" + escape(span.Value) + ">")
		case chat.CommandName:
			b.WriteString(cmp.Or(links[span.Value], "/"+escape(span.Value)))
		case chat.ChannelName:
			b.WriteString("<#" + escape(span.Value) + ">")
		case chat.Time:
			b.WriteString(timestamp(span.Value, "f") + " (" + timestamp(span.Value, "R") + ")")
		case chat.Date:
			b.WriteString(timestamp(span.Value, "D"))
		case chat.Link:
			server, rest, _ := strings.Cut(span.Value, "/")
			b.WriteString("https://discord.com/channels/" + escape(cmp.Or(guildOf(server), "@me")+"/"+rest))
		default:
			b.WriteString(escape(span.Value))
		}
	}
	return b.String()
}

// timestamp writes a moment in one of Discord's styles, which each reader sees in their own zone.
func timestamp(seconds, style string) string { return "<t:" + escape(seconds) + ":" + style + ">" }

func escape(s string) string {
	s = strings.ReplaceAll(marks.Replace(s), "://", `\://`)
	if !strings.Contains(s, ". ") { // Most spans are spared the slow search.
		return s
	}
	return listNumber.ReplaceAllString(s, `$1\. `)
}

// enclose leaves blank text bare, since marks around nothing would show.
func enclose(mark, s string) string {
	if strings.TrimSpace(s) == "" {
		return s
	}
	return mark + s + mark
}
