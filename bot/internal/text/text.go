// Package text is the catalogue of everything that the bot says.
//
// A message may hold **bold**, `code`, a command as [/name], and arguments as
// {{.Name}}. Markup is read before arguments are put in, so they stay text.
package text

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"gomokubot/bot/internal/chat"
)

// Args are a message's arguments: chat.Text, or anything that fmt can print.
// One named Count picks the plural form.
type Args map[string]any

// Text returns a message with its formatting. A missing one shows as its key.
func (p Printer) Text(key string, args Args) chat.Text {
	form, ok := p.form(key, args)
	if !ok {
		return plain(key)
	}

	message := form.message
	var out chat.Text
	format, end := chat.Plain, 0
	for _, at := range form.marks {
		out = appendSpan(out, format, message[end:at[0]])
		end = at[1]
		switch mark := message[at[0]:end]; mark[0] {
		case '*':
			format = toggle(format, chat.Bold)
		case '`':
			format = toggle(format, chat.Code)
		case '[':
			out = appendSpan(out, chat.CommandName, strings.Trim(mark, "[/]"))
		default:
			out = appendArg(out, format, args[strings.Trim(mark, "\x00")])
		}
	}
	return appendSpan(out, format, message[end:])
}

// String returns a message without formatting, for labels and descriptions.
func (p Printer) String(key string, args Args) string {
	var out strings.Builder
	for _, span := range p.Text(key, args) {
		out.WriteString(span.Value)
	}
	return out.String()
}

func plain(s string) chat.Text { return chat.Text{{Value: s}} }

// Join puts a separator between the parts that are not empty.
func Join(separator string, parts ...chat.Text) chat.Text {
	var out chat.Text
	for _, part := range parts {
		if len(out) > 0 && len(part) > 0 {
			out = appendSpan(out, chat.Plain, separator)
		}
		out = appendArg(out, chat.Plain, part)
	}
	return out
}

func toggle(current, format chat.Format) chat.Format {
	if current == format {
		return chat.Plain
	}
	return format
}

// appendArg gives an argument's plain parts the format that surrounds it.
func appendArg(out chat.Text, around chat.Format, arg any) chat.Text {
	spans, ok := arg.(chat.Text)
	if !ok {
		spans = plain(fmt.Sprint(arg))
	}
	for _, span := range spans {
		if span.Format == chat.Plain {
			span.Format = around
		}
		out = appendSpan(out, span.Format, span.Value)
	}
	return out
}

// appendSpan merges neighbours, whose markup would otherwise run together.
func appendSpan(out chat.Text, format chat.Format, value string) chat.Text {
	merges := format == chat.Plain || format == chat.Bold || format == chat.Code
	switch last := len(out) - 1; {
	case value == "":
		return out
	case merges && last >= 0 && out[last].Format == format:
		out[last].Value += value
		return out
	default:
		return append(out, chat.Span{Format: format, Value: value})
	}
}

// Excerpt makes what a player typed fit to quote: short, visible and on one line.
func Excerpt(typed string) string {
	const longest = 20
	runes := []rune(strings.Join(strings.FieldsFunc(typed, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return cmp.Or(string(runes), "…")
}
