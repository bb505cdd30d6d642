package telegram

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// page is formatted text that can be measured and cut before it becomes HTML.
type page []run

// run is text, not yet escaped, in at most one element.
type run struct{ text, tag, attributes string }

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (p page) html() string {
	var out strings.Builder
	for _, r := range p {
		if r.tag == "" {
			out.WriteString(escaper.Replace(r.text))
		} else {
			out.WriteString("<" + r.tag + r.attributes + ">" + escaper.Replace(r.text) + "</" + r.tag + ">")
		}
	}
	return out.String()
}

func (p page) plain() string {
	var out strings.Builder
	for _, r := range p {
		out.WriteString(r.text)
	}
	return out.String()
}

// length counts UTF-16 units, as Telegram does.
func (p page) length() int { return len(utf16.Encode([]rune(p.plain()))) }

// cut returns as much as fits in limit units, and the rest. It cuts between lines, or else words, if it can.
func (p page) cut(limit int) (head, rest page) {
	whole := p.plain()
	end, units := len(whole), 0
	for i, r := range whole {
		units += utf16.RuneLen(r)
		if units > limit {
			end = i
			break
		}
	}
	if strings.TrimSpace(whole[end:]) == "" { // Telegram refuses a blank message
		head, _ = p.split(end)
		return head, nil
	}
	for _, gap := range []string{"\n", " "} {
		if i := strings.LastIndex(whole[:end], gap); i > end/2 {
			return p.split(i + 1)
		}
	}
	return p.split(end)
}

// split divides a page at a byte of its plain text.
func (p page) split(at int) (head, rest page) {
	for i, r := range p {
		switch {
		case at == 0:
			return p[:i], p[i:]
		case at < len(r.text):
			left, right := r, r
			left.text, right.text = r.text[:at], r.text[at:]
			return slices.Concat(p[:i], page{left}), slices.Concat(page{right}, p[i+1:])
		}
		at -= len(r.text)
	}
	return p, nil
}
