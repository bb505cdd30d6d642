package telegram

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// richText is formatted text that can be measured and cut before it becomes HTML.
type richText []run

// run is text, not yet escaped, in at most one element.
type run struct{ text, tag, attributes string }

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (t richText) html() string {
	var out strings.Builder
	for _, r := range t {
		if r.tag == "" {
			out.WriteString(escaper.Replace(r.text))
		} else {
			out.WriteString("<" + r.tag + r.attributes + ">" + escaper.Replace(r.text) + "</" + r.tag + ">")
		}
	}
	return out.String()
}

func (t richText) plain() string {
	var out strings.Builder
	for _, r := range t {
		out.WriteString(r.text)
	}
	return out.String()
}

// length counts UTF-16 units, as Telegram does.
func (t richText) length() int { return len(utf16.Encode([]rune(t.plain()))) }

// cut returns as much as fits in limit units, and the rest. It cuts between lines, or else words, if it can.
func (t richText) cut(limit int) (head, rest richText) {
	whole := t.plain()
	end, units := len(whole), 0
	for i, r := range whole {
		units += utf16.RuneLen(r)
		if units > limit {
			end = i
			break
		}
	}
	if strings.TrimSpace(whole[end:]) == "" { // Telegram refuses a blank message
		head, _ = t.split(end)
		return head, nil
	}
	for _, gap := range []string{"\n", " "} {
		if i := strings.LastIndex(whole[:end], gap); i > end/2 {
			return t.split(i + 1)
		}
	}
	return t.split(end)
}

// split divides the text at a byte of its plain form.
func (t richText) split(at int) (head, rest richText) {
	for i, r := range t {
		switch {
		case at == 0:
			return t[:i], t[i:]
		case at < len(r.text):
			left, right := r, r
			left.text, right.text = r.text[:at], r.text[at:]
			return slices.Concat(t[:i], richText{left}), slices.Concat(richText{right}, t[i+1:])
		}
		at -= len(r.text)
	}
	return t, nil
}
